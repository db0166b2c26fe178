"""The boards' accelerometers, and the noise on the A-Series' 37 sensors."""

import math
from collections.abc import Callable

import numpy as np

from icone.jit import kernel
from icone.worlds import Engine, Floats, Integers, Mask, Trials
from icone.worlds.streams import Stream, numbers
from icone.zoo.humanoid.parts import BOARDS, JOINTS, direction, metres

GRAVITY = 9.81
FULL_ACCELERATION = 16.072704
"""What 1 stands for in an acceleration neuron."""
_MOST_ACCELERATION = 1.2 * GRAVITY
_ANGLES = len(JOINTS)
_NOISE = np.array([0.189076 / 150] * _ANGLES + [1e-4 / FULL_ACCELERATION] * 2 * len(BOARDS))


def board_readings(engine: Engine, trials: Trials, noise: float) -> Callable[[], None]:
    """The call that adds the accelerations to the joint angles, and noise to both."""
    hosts = np.array([engine.model.body(board.host).id for board in BOARDS])
    frames = np.array([[metres(b.offset), *map(direction, b.axes)] for b in BOARDS])
    past = np.zeros((trials.rows, len(BOARDS), 2, 3))
    valid = np.zeros((trials.rows, 2 * len(BOARDS)))
    poses, deviations = (engine.body_positions, engine.body_rotations), noise * _NOISE
    draws = numbers(
        trials.seeds, Stream.SENSOR_NOISE, lambda r, n: r.standard_normal((n, len(_NOISE)))
    )

    def read() -> None:
        _accelerate(*poses, hosts, frames, trials.dt, trials.step == 0, trials.active, past, valid)
        _report(valid, next(draws), deviations, trials.active, trials.sensors)

    return read


@kernel(_nrt=False)
def _accelerate(
    positions: Floats,
    rotations: Floats,
    hosts: Integers,
    frames: Floats,
    dt: float,
    first: bool,
    active: Mask,
    past: Floats,
    valid: Floats,
) -> None:
    """Gravity less the second difference of a board's place: a usual accelerometer, negated."""
    for row in range(len(active)):
        for board in range(len(hosts) if active[row] else 0):
            host, one, two = hosts[board], 0.0, 0.0
            for axis in range(3):
                turn = rotations[row, host, axis]
                now = positions[row, host, axis] + _dot(turn, frames[board, 0])
                last = now if first else past[row, board, 0, axis]
                before = now if first else past[row, board, 1, axis]
                past[row, board, 0, axis], past[row, board, 1, axis] = now, last
                felt = -GRAVITY * (axis == 2) - (now - 2 * last + before) / dt**2
                one += felt * _dot(turn, frames[board, 1])
                two += felt * _dot(turn, frames[board, 2])
            # Beyond its range a board does not clip: it repeats its last valid readings.
            if max(math.fabs(one), math.fabs(two)) <= _MOST_ACCELERATION:
                valid[row, 2 * board], valid[row, 2 * board + 1] = one, two


@kernel(_nrt=False)
def _dot(one: Floats, other: Floats) -> float:
    product: float = one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
    return product


@kernel(_nrt=False)
def _report(valid: Floats, noise: Floats, deviations: Floats, active: Mask, values: Floats) -> None:
    for row in range(len(active)):
        for column in range(len(deviations) if active[row] else 0):
            if column >= _ANGLES:
                values[row, column] = valid[row, column - _ANGLES] / FULL_ACCELERATION
            noisy = values[row, column] + deviations[column] * noise[row, column]
            values[row, column] = min(max(noisy, -1.0), 1.0)
