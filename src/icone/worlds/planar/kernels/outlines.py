"""Where two shapes touch: at most two points each time."""

from icone.worlds.planar.kernels.records import Pair, Shape
from icone.worlds.planar.vectors.algebra import (
    Truth,
    across,
    clip,
    dot,
    greatest,
    join,
    norm,
    rotate,
    sign,
    unrotate,
    where,
)
from icone.worlds.planar.vectors.lanes import Lanes
from icone.worlds.planar.vectors.memory import Number, Vector
from icone.worlds.planar.vectors.tracing import formula

Touch = tuple[Vector, Vector, Number]
"""The point midway between the surfaces, the normal towards the first shape, and the distance."""

_APART = 1e9
_TINY = 1e-9


@formula
def bounds_meet(pair: Pair, shape: Shape, other: Shape) -> Truth:
    within = abs(shape.centre - other.centre) < shape.extent + other.extent + pair.softness.margin
    return within.x & within.z


@formula
def on_plane(shape: Shape, plane: Shape) -> tuple[Touch, Touch]:
    """The shape's two lowest corners."""
    normal, half = across(plane.heading), shape.half
    up = unrotate(shape.heading, normal)
    lowest, heights = -sign(up) * half, abs(up) * half
    lengthwise = (heights.x < heights.z) | (half.z < _TINY)
    second = where(lengthwise, join(-lowest.x, lowest.z), join(lowest.x, -lowest.z))

    def touch(fixed: Vector) -> Touch:
        corner = shape.centre + rotate(shape.heading, fixed)
        distance = dot(corner - plane.centre, normal) - shape.radius
        return corner - normal * (shape.radius + 0.5 * distance), normal, distance

    return touch(lowest), _unless(half.x < _TINY, touch(second))


@formula
def may_touch(pair: Pair, shape: Shape, other: Shape) -> Truth:
    """False where a side of either rectangle separates the shapes."""
    gaps, other_gaps = _gaps(shape, other), _gaps(other, shape)
    gap = greatest(greatest(gaps.x, gaps.z), greatest(other_gaps.x, other_gaps.z))
    return gap < shape.radius + other.radius + pair.softness.margin


@formula
def between_boxes(shape: Shape, other: Shape) -> tuple[Touch, Touch]:
    return _between(shape, other, rounded=False)


@formula
def between_rounded(shape: Shape, other: Shape) -> tuple[Touch, Touch]:
    first, second = _between(shape, other, rounded=True)
    # As in MuJoCo, two capsules touch in one point unless they are parallel.
    capsules, deeper = shape.half.z + other.half.z < _TINY, first[2] - second[2]
    return _unless(capsules & (deeper > 1e-6), first), _unless(capsules & (deeper < -1e-6), second)


def _between(shape: Shape, other: Shape, rounded: bool) -> tuple[Touch, Touch]:
    """Take the side that separates best, and cut the facing edge of the other shape to its width.

    This works in that side's frame: x runs along it, and z out of it.
    """
    gaps, other_gaps = _gaps(shape, other), _gaps(other, shape)
    gap, other_gap = greatest(gaps.x, gaps.z), greatest(other_gaps.x, other_gaps.z)
    swap = gap > other_gap

    def owners(name: str) -> tuple[Lanes, Lanes]:
        a, b = getattr(shape, name), getattr(other, name)
        return where(swap, a, b), where(swap, b, a)

    (centre, far_centre), (heading, far_heading) = owners("centre"), owners("heading")
    (half, far_half), (radius, far_radius) = owners("half"), owners("radius")
    gaps = where(swap, gaps, other_gaps)
    at_end = gaps.x > gaps.z
    out = where(at_end, heading, across(heading))
    out *= sign(dot(out, far_centre - centre))
    frame, width = -across(out), where(at_end, half.z, half.x)
    origin = centre + out * where(at_end, half.x, half.z)

    axis = unrotate(frame, far_heading)
    long, short = axis * far_half.x, across(axis) * far_half.z
    end_on = (abs(axis.z) > abs(axis.x)) & (far_half.z > _TINY)
    reach, edge = where(end_on, long, short), where(end_on, short, long)
    middle = unrotate(frame, far_centre - origin) - reach * sign(reach.z)
    slope = edge.z / where(abs(edge.x) < _TINY, _APART, edge.x)

    def touch(end: Vector) -> Touch:
        x = clip(end.x, -width, width)
        height = end.z + (x - end.x) * slope
        height = clip(height, middle.z - abs(edge.z), middle.z + abs(edge.z))
        normal = join(0 * x, 1)
        if rounded:
            # An end that overhangs meets the side's corner, in the direction between the two.
            corner = join(x, 0)
            along = clip(dot(corner - middle, edge) / greatest(dot(edge, edge), _TINY), -1, 1)
            apart = middle + along * edge - corner
            length = norm(apart)
            overhangs = (abs(end.x) > width) & (greatest(gap, other_gap) > 0) & (length > _TINY)
            normal, height = (
                where(overhangs, apart / length, normal),
                where(overhangs, length, height),
            )
        distance = height - radius - far_radius
        point = origin + rotate(frame, join(x, 0) + normal * (radius + 0.5 * distance))
        return point, rotate(frame, normal) * where(swap, -1, 1), distance

    first, second = touch(middle - edge), touch(middle + edge)
    between = first[0] - second[0]
    return first, _unless(dot(between, between) < _TINY**1.5, second)


def _gaps(shape: Shape, other: Shape) -> Vector:
    """How far the other's rectangle lies beyond this one's, along this one's two axes."""
    turn, half = abs(unrotate(shape.heading, other.heading)), other.half
    shadow = turn * half.x + join(turn.z, turn.x) * half.z
    return abs(unrotate(shape.heading, other.centre - shape.centre)) - shape.half - shadow


def _unless(absent: Truth, touch: Touch) -> Touch:
    return touch[0], touch[1], where(absent, _APART, touch[2])
