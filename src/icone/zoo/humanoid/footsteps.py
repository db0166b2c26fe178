"""Counting footsteps by the height of the feet, since the robot cannot feel the floor."""

import numpy as np

from icone.jit import kernel
from icone.worlds import Floats, Integers, Mask
from icone.zoo.humanoid.parts import FEET, PAD_CORNERS, PARTS, SOLE, metres

CLEARANCE = 0.005
"""How far a foot must rise for the metric `footsteps`, whatever the fitness asks."""
METRICS = "footsteps", "foot_height", "distance", "upright", "marched", "walked"
_SIDE, _HEIGHT, _BEGAN, _CLEAR_SIDE, _HEIGHTS, _COUNT = range(GAIT_COLUMNS := 6)
(_FOOT,) = (metres(part.size) for part in PARTS if part.name == FEET[0])
# For each foot, all points that can be its lowest: the corners of the pads and of its box.
CORNERS = np.array(
    [
        [metres((side * x, -SOLE, z)) for x, z in PAD_CORNERS]
        + [np.multiply(_FOOT, (x, y, -0.5)) for x in (-0.5, 0.5) for y in (-0.5, 0.5)]
        for side in (1, -1)
    ]
)


@kernel(_nrt=False)
def follow_feet(
    positions: Floats,
    rotations: Floats,
    bodies: Integers,
    starts: Floats,
    corners: Floats,
    forbidden: Floats,
    terms: tuple[float, float, float, float],
    active: Mask,
    gaits: Floats,
    sums: Floats,
    metrics: tuple[Floats, ...],
    stopping: Mask,
) -> None:
    delta, gamma, min_height, time = terms
    footsteps, foot_height, distance, upright, marched, walked = metrics
    for row in range(len(active)):
        if not active[row]:
            continue
        gait, gap, rearmost = gaits[row], 0.0, np.inf
        for foot in range(2):
            lowest = _lowest(rotations[row, bodies[foot], 2], corners[foot])
            gap += (1 - 2 * foot) * max(positions[row, bodies[foot], 2] + lowest, 0.0)
        if abs(gap) >= min_height and np.sign(gap) != gait[_SIDE]:
            if gait[_SIDE]:
                sums[row] += delta * gait[_HEIGHT] + gamma * (time - gait[_BEGAN])
                gait[_HEIGHTS] += gait[_HEIGHT]
                gait[_COUNT] += 1
            gait[_SIDE], gait[_HEIGHT], gait[_BEGAN] = np.sign(gap), 0.0, time
        gait[_HEIGHT] = max(gait[_HEIGHT], abs(gap))

        if abs(gap) >= CLEARANCE and np.sign(gap) != gait[_CLEAR_SIDE]:
            gait[_CLEAR_SIDE] = np.sign(gap)
            footsteps[row] += 1
        foot_height[row] = gait[_HEIGHTS] / max(gait[_COUNT], 1)
        for body in range(len(bodies)):
            rearmost = min(rearmost, positions[row, bodies[body], 0] - starts[row, body])
        distance[row] = max(distance[row], rearmost)
        touched = forbidden[row, 0] != 0 or forbidden[row, 1] != 0 or forbidden[row, 2] != 0
        stopping[row] |= touched
        upright[row] = not touched
        marched[row], walked[row] = upright[row] * footsteps[row], upright[row] * distance[row]


@kernel(_nrt=False)
def _lowest(up: Floats, corners: Floats) -> float:
    lowest = np.inf
    for at in range(len(corners)):
        height = up[0] * corners[at, 0] + up[1] * corners[at, 1] + up[2] * corners[at, 2]
        lowest = min(lowest, height)
    return lowest
