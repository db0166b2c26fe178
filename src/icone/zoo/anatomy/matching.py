"""Whether a reflection or a turn carries one part of a body onto another, neuron by neuron."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from icone.worlds import Floats
from icone.zoo.anatomy.quantities import Axis, Quantity
from icone.zoo.anatomy.skeleton import Joint, Segment

MAX_ANGLE = math.radians(10)
MAX_LOPSIDEDNESS = 0.5
"""By how much a neuron that is its own negative may reach further one way, in half ranges."""

Part = TypeVar("Part", Segment, Quantity)


class Motion(NamedTuple):
    """A rigid motion or a reflection, and the distance by which it may miss."""

    matrix: Floats
    shift: Floats
    tolerance: float

    @classmethod
    def mirror(cls, y: float, tolerance: float) -> Self:
        return cls(np.diag([1.0, -1.0, 1.0]), np.array([0.0, 2 * y, 0.0]), tolerance)

    @classmethod
    def yaw(cls, angle: float, start: Floats, end: Floats, tolerance: float) -> Self:
        cos, sin = math.cos(angle), math.sin(angle)
        matrix = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        return cls(matrix, end - matrix @ start, tolerance)

    @property
    def reflects(self) -> bool:
        return bool(self.matrix[0, 0] * self.matrix[1, 1] < 0)  # for a yaw, it is cos²

    def miss(self, point: ArrayLike, image: ArrayLike, along: Floats | None = None) -> float:
        """The distance from the moved point to its image, or to a line through that."""
        gap = self.matrix @ np.asarray(point) + self.shift - np.asarray(image)
        return math.hypot(*(gap if along is None else gap - along * (gap @ along)))

    def alignment(self, axis: Axis, image: Axis) -> float:
        """The cosine between the moved axis and its image."""
        vector, other = np.asarray(axis.vector, float), np.asarray(image.vector, float)
        if axis.turns or self.reflects:
            vector = self.matrix @ vector * (-1 if axis.axial and self.reflects else 1)
        return float(vector @ other / math.hypot(*vector) / math.hypot(*other))


class Image(NamedTuple):
    neuron: Quantity
    sign: int
    range_error: float
    """How far the ends of the two ranges differ, in half ranges."""


@dataclass
class Match:
    """Segments and neurons with their images. Each pair is listed in both directions."""

    motion: Motion
    segments: dict[Segment, Segment] = field(default_factory=dict)
    neurons: dict[Quantity, Image] = field(default_factory=dict)
    error: float = 0.0


def match(segment: Segment, image: Segment, motion: Motion) -> Match | None:
    """Two different subtrees must correspond whole. One that is its own image may have extras."""
    if (error := _joints_error(segment, image, motion)) > 1:
        return None
    found = Match(motion, {segment: image, image: segment}, _neurons(segment, image, motion), error)
    options = [(a, b, match(a, b, motion)) for a, b in _pairs(segment.children, image.children)]
    fitting = [(a, b, inner) for a, b, inner in options if inner]
    # Limbs that coincide in the plane would also fit themselves, but are meant as two sides.
    for a, b, inner in sorted(fitting, key=lambda fit: (fit[0] is fit[1], round(fit[2].error, 6))):
        if a not in found.segments and b not in found.segments:
            found.segments |= inner.segments
            found.neurons |= inner.neurons
            found.error = max(found.error, inner.error)
    whole = all(child in found.segments for child in (*segment.children, *image.children))
    # Real models have sloppy shapes and inertias, so these count only where no further joint does.
    if segment.id and not any(child in found.segments for child in segment.children):
        centres = (segment.centre, image.centre), (segment.mass_centre, image.mass_centre)
        found.error = max(error, min(motion.miss(*pair) for pair in centres) / motion.tolerance)
    return found if found.error <= 1 and (whole or segment is image) else None


def _joints_error(segment: Segment, image: Segment, motion: Motion) -> float:
    """The worst difference, where 1 is the most that is tolerated."""
    if [joint.kind for joint in segment.joints] != [joint.kind for joint in image.joints]:
        return math.inf
    errors = (joint_errors(a, b, motion) for a, b in zip(segment.joints, image.joints, strict=True))
    return max((max(gap / motion.tolerance, angle / MAX_ANGLE) for gap, angle in errors), default=0)


def joint_errors(joint: Joint, image: Joint, motion: Motion) -> tuple[float, float]:
    """The distance and the angle between the moved joint and its image."""
    if joint.kind in ("free", "ball"):
        return motion.miss(joint.anchor, image.anchor) * (joint.kind == "ball"), 0.0
    angle = _angle(motion.alignment(Axis(joint.axis), Axis(image.axis)))
    return motion.miss(joint.anchor, image.anchor, image.axis) * (joint.kind == "hinge"), angle


def _neurons(segment: Segment, image: Segment, motion: Motion) -> dict[Quantity, Image]:
    options = []
    for a, b in _pairs(segment.neurons, image.neurons):
        if fit := _fit(a, b, motion):
            # Neurons that nothing else tells apart pair in the order of the model.
            order = abs(segment.neurons.index(a) - image.neurons.index(b))
            options.append(((round(fit[0], 6), order), a, fit[1]))
    found: dict[Quantity, Image] = {}
    for _, neuron, best in sorted(options, key=lambda option: option[0]):
        if neuron not in found and best.neuron not in found:
            found |= {neuron: best, best.neuron: best._replace(neuron=neuron)}
    return found


def _fit(neuron: Quantity, image: Quantity, motion: Motion) -> tuple[float, Image] | None:
    if neuron.kind is None or neuron.kind != image.kind:
        return None
    if [axis[1:] for axis in neuron.axes] != [axis[1:] for axis in image.axes]:
        return None
    cosines = [motion.alignment(a, b) for a, b in zip(neuron.axes, image.axes, strict=True)]
    errors = [_angle(cosine) / MAX_ANGLE for cosine in cosines]
    off = 0.0
    if neuron.place is not None and image.place is not None:
        off = motion.miss(neuron.place, image.place) / motion.tolerance
    direction = 1 if math.prod(cosines) > 0 else -1
    ends = sorted([direction * neuron.low, direction * neuron.high])
    other = sorted([image.low, image.high])
    range_error = 2 * max(abs(ends[0] - other[0]), abs(ends[1] - other[1])) / (other[1] - other[0])
    # A lone gyro beside the plane still tells roll from pitch, so its place is no obstacle.
    if max([*errors, range_error / MAX_LOPSIDEDNESS if neuron is image else off]) > 1:
        return None
    sign = direction if (neuron.high > neuron.low) == (image.high > image.low) else -direction
    return sum(errors) + off + range_error, Image(image, sign, range_error)


def _pairs(parts: list[Part], images: list[Part]) -> Iterable[tuple[Part, Part]]:
    """Within one list, each unordered pair once."""
    return ((a, b) for i, a in enumerate(parts) for b in images[i if parts is images else 0 :])


def _angle(cosine: float) -> float:
    return math.acos(min(1.0, abs(cosine)))
