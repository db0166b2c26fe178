"""A robot's limbs, which of them are alike, and what the mirror does to each neuron."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from icone.zoo.anatomy.matching import Match, Motion, match
from icone.zoo.anatomy.quantities import Quantity
from icone.zoo.anatomy.skeleton import Segment

TOLERANCE = 0.08
"""By how much of the robot's girth two parts may differ in place, and still correspond."""
MAX_TURN = math.radians(135)
"""A limb that is turned further would push backwards where its master pushes forwards."""


@dataclass(eq=False)
class Limb:
    """One limb or, in a mirrored pair, the left one."""

    root: Segment | None
    """None for the trunk's own neurons that lie to one side, such as an eye."""
    neurons: list[Quantity]
    is_leg: bool = False
    like_first: Match | None = None
    """How it repeats the first limb of its row."""


Row = list[Limb]
"""Limbs that are alike, front to back, with their neurons in matching order."""


@dataclass
class BodyPlan:
    mirror: Match | None
    paired: list[Row] = field(default_factory=list)
    single: list[Row] = field(default_factory=list)
    trunk: list[Quantity] = field(default_factory=list)
    """The neurons of no limb that the mirror leaves as they are, or for which it has no image."""
    reversing: list[Quantity] = field(default_factory=list)
    flipped: set[Quantity] = field(default_factory=set)
    """Those that run against their counterpart in the first left limb of their row."""

    def image(self, neuron: Quantity) -> Quantity:
        assert self.mirror
        return self.mirror.neurons[neuron].neuron


def body_plan(world: Segment, girth: float) -> BodyPlan:
    tolerance = TOLERANCE * girth
    plan = BodyPlan(mirror := find_mirror(world, tolerance))
    segments, images = (mirror.segments, mirror.neurons) if mirror else ({}, {})
    floor = min(segment.centre[2] for segment in world.subtree() if segment.id)
    paired, single = [], []
    for root in _limb_roots(world, segments):
        neurons = [neuron for segment in root.subtree() for neuron in segment.neurons]
        is_leg = min(segment.centre[2] for segment in root.subtree()) < floor + girth / 4
        if root not in segments:
            single.append(Limb(root, neurons, is_leg and root not in world.children))
        elif _is_left(root, segments[root]) and (own := [n for n in neurons if n in images]):
            paired.append(Limb(root, own, is_leg))
    plan.paired, plan.single = _rows(paired, tolerance), _rows(single, tolerance)
    _sort_the_rest(plan, world)
    _flip(plan)
    return plan


def find_mirror(world: Segment, tolerance: float) -> Match | None:
    """The plane of x and z that pairs the most, if it holds for most motors and changes any."""
    robot = max(world.children, key=lambda child: child.motor_count)
    anchors = [joint.anchor[1] for segment in robot.subtree() for joint in segment.joints]
    everywhere = [joint.anchor[1] for segment in world.subtree() for joint in segment.joints]
    planes = dict.fromkeys(
        [anchors[0], np.median(anchors), (min(everywhere) + max(everywhere)) / 2]
    )
    options = filter(None, (match(world, world, Motion.mirror(y, tolerance)) for y in planes))
    best = max(options, key=lambda found: (len(found.neurons), -round(found.error, 6)))
    motors = [motor for segment in world.subtree() for motor in segment.motors]
    images = {motor: best.neurons[motor] for motor in motors if motor in best.neurons}
    changes = any(image.neuron is not motor or image.sign < 0 for motor, image in images.items())
    return best if changes and 2 * len(images) >= len(motors) else None


def _limb_roots(trunk: Segment, images: dict[Segment, Segment]) -> Iterator[Segment]:
    for child in trunk.children:
        if not child.motor_count:
            continue
        if images.get(child) is child or (child not in images and _carries_limbs(child, trunk)):
            yield from _limb_roots(child, images)
        else:
            yield child


def _carries_limbs(segment: Segment, parent: Segment) -> bool:
    """A floating base does, and whatever leads to a fork into branches of several motors."""
    if not parent.id and not segment.motors:
        return True
    return any(sum(c.motor_count > 1 for c in s.children) > 1 for s in segment.subtree())


def _is_left(root: Segment, image: Segment) -> bool:
    """Of two limbs that coincide, the later one counts as left."""
    own, other = (sum(s.centre[1] for s in side.subtree()) for side in (root, image))
    return bool(own > other if abs(own - other) > 1e-6 else root.id > image.id)


def _rows(limbs: list[Limb], tolerance: float) -> list[Row]:
    rows: list[Row] = []
    for limb in sorted(limbs, key=_front_to_back):
        for row in rows:
            if found := _repetition(row[0], limb, tolerance):
                neurons = [found.neurons[neuron].neuron for neuron in row[0].neurons]
                row.append(Limb(limb.root, neurons, row[0].is_leg, found))
                break
        else:
            rows.append([limb])
    return rows


def _front_to_back(limb: Limb) -> tuple[bool, float]:
    assert limb.root
    return not limb.is_leg, -round(float(limb.root.centre[0]), 6)


def _repetition(first: Limb, limb: Limb, tolerance: float) -> Match | None:
    """The limb as the first one shifted, or else also turned about the vertical."""
    assert first.root
    assert limb.root
    turn = math.remainder(_bearing(limb.root) - _bearing(first.root), math.tau)
    hips, options = (first.root.joints[0].anchor, limb.root.joints[0].anchor), []
    for angle in (0.0, turn) if abs(turn) <= MAX_TURN else (0.0,):
        motion = Motion.yaw(angle, *hips, tolerance)
        if found := match(first.root, limb.root, motion):
            images = {found.neurons[n].neuron for n in first.neurons if n in found.neurons}
            if images == set(limb.neurons) and len(first.neurons) == len(limb.neurons):
                options.append(found)
    return min(options, key=lambda found: round(found.error, 6), default=None)


def _bearing(root: Segment) -> float:
    x, y, _ = np.mean([s.centre for s in root.subtree()], axis=0) - root.joints[0].anchor
    return math.atan2(y, x)


def _sort_the_rest(plan: BodyPlan, world: Segment) -> None:
    placed = {n for row in plan.paired for limb in row for n in limb.neurons}
    placed |= set(map(plan.image, placed))
    placed |= {n for row in plan.single for limb in row for n in limb.neurons}
    flank = []
    for neuron in (n for segment in world.subtree() for n in segment.neurons if n not in placed):
        image = plan.mirror.neurons.get(neuron) if plan.mirror else None
        if image and image.neuron is not neuron:
            flank.append(max(neuron, image.neuron, key=_leftness))
            placed.add(image.neuron)
        else:
            (plan.reversing if image and image.sign < 0 else plan.trunk).append(neuron)
    if flank:
        plan.paired.append([Limb(None, flank)])


def _leftness(neuron: Quantity) -> float:
    return 0.0 if neuron.place is None else float(np.asarray(neuron.place)[1])


def _flip(plan: BodyPlan) -> None:
    for limb in (limb for row in (*plan.paired, *plan.single) for limb in row if limb.like_first):
        assert limb.like_first
        plan.flipped |= {n for n in limb.neurons if limb.like_first.neurons[n].sign < 0}
    for neuron in (n for row in plan.paired for limb in row for n in limb.neurons):
        assert plan.mirror
        image = plan.mirror.neurons[neuron]
        if (image.sign < 0) != (neuron in plan.flipped):
            plan.flipped.add(image.neuron)
