"""What was found in a body, and where it is not quite symmetric, in words."""

import math
from collections.abc import Iterator, Sequence

import mujoco

from icone.errors import listing
from icone.zoo.anatomy.body_plan import BodyPlan
from icone.zoo.anatomy.matching import Match, joint_errors
from icone.zoo.anatomy.quantities import Quantity
from icone.zoo.anatomy.skeleton import Segment

_NOTICEABLE = 0.01
"""Smaller differences, as a share of a value or of what is tolerated, are rounding."""
_JOINT_VALUES = {"stiffness": "jnt_stiffness", "damping": "dof_damping", "armature": "dof_armature"}


def remarks(model: mujoco.MjModel, plan: BodyPlan, neurons: Sequence[Quantity]) -> Iterator[str]:
    yield from _limbs(plan)
    repeats = [limb.like_first for row in (*plan.paired, *plan.single) for limb in row]
    if plan.mirror:
        yield "Left mirrors right, in the plane of x and z."
        if plan.reversing:
            yield f"These reverse in the mirror: {listing([n.name for n in plan.reversing], 8)}."
        if alone := [n.name for n in neurons if n not in plan.mirror.neurons]:
            yield f"These have no mirror image, and break the symmetry: {listing(alone, 8)}."
        yield from _differences("The two sides", model, [plan.mirror])
    elif any(repeats):
        yield "The robot has no mirror in the plane of x and z."
    else:
        yield "The robot has no symmetry, so the mask has modules only."
    yield from _differences("The repeated limbs", model, [found for found in repeats if found])


def _limbs(plan: BodyPlan) -> Iterator[str]:
    rows = [(row, 2 * len(row)) for row in plan.paired if row[0].root]
    rows += [(row, len(row)) for row in plan.single]
    legs, total = sum(size for row, size in rows if row[0].is_leg), sum(size for _, size in rows)
    counts = {"leg": legs, "other limb" if legs else "limb": total - legs}
    found = [f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
    sets = [str(size) for row, size in rows if len(row) > 1]
    alike = "all" if sets == [str(total)] else " and ".join(sets)
    yield f"Found {' and '.join(found) or 'no limbs'}" + (f", {alike} alike." if sets else ".")


def _differences(subject: str, model: mujoco.MjModel, matches: list[Match]) -> Iterator[str]:
    found: dict[str, list[tuple[float, str]]] = {}
    for match in matches:
        for aspect, size, text in _compare(model, match):
            if size > _NOTICEABLE:
                found.setdefault(aspect, []).append((size, text))
    for aspect, cases in found.items():
        others = f" and {len(cases) - 1} more" * (len(cases) > 1)
        yield f"{subject} differ in {aspect}: {max(cases)[1]}{others}."


def _compare(model: mujoco.MjModel, match: Match) -> Iterator[tuple[str, float, str]]:
    """Aspect, size and wording of each difference."""
    compared = set()
    for segment, image in match.segments.items():
        # A turn leads one way only, from the segment that is listed first.
        if segment.id and image not in compared:
            yield from _compare_segments(model, segment, image, match)
            compared.add(segment)
    for neuron, (other, _, error) in match.neurons.items():
        if neuron.name <= other.name:
            yield "range", error, f"{error / 2:.0%} at {_both(neuron.name, other.name)}"


def _compare_segments(
    model: mujoco.MjModel, segment: Segment, image: Segment, match: Match
) -> Iterator[tuple[str, float, str]]:
    motion, where = match.motion, _both(segment.name, image.name)
    values = {"mass": (segment.mass, image.mass), "friction": (segment.friction, image.friction)}
    distances = {
        "shape": motion.miss(segment.centre, image.centre),
        "centre of mass": motion.miss(segment.mass_centre, image.mass_centre),
    }
    for joint, other in zip(segment.joints, image.joints, strict=True):
        distance, angle = joint_errors(joint, other, motion)
        distances["shape"] = max(distances["shape"], distance)
        yield "joint axis", math.degrees(angle) / 10, f"{math.degrees(angle):.1f}° at {where}"
        for aspect, table in _JOINT_VALUES.items():
            rows = [
                j.id if table.startswith("jnt") else model.jnt_dofadr[j.id] for j in (joint, other)
            ]
            own, theirs = getattr(model, table)[rows]
            yield _compare_values(aspect, own, theirs, where)
    for aspect, distance in distances.items():
        yield aspect, distance / motion.tolerance, f"{1000 * distance:.1f} mm at {where}"
    for aspect, (own, other_value) in values.items():
        yield _compare_values(aspect, own, other_value, where)


def _compare_values(aspect: str, own: float, other: float, where: str) -> tuple[str, float, str]:
    share = abs(own - other) / (max(abs(own), abs(other)) or 1)
    return aspect, share, f"{own:.3g} and {other:.3g} at {where}"


def _both(name: str, other: str) -> str:
    return name if name == other else f"{name} and {other}"
