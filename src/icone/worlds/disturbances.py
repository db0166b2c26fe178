"""What upsets a robot during its trials. Each function gives a call to make at every step."""

import math
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from icone.errors import IconeError
from icone.worlds.arrays import Floats
from icone.worlds.engine import Engine
from icone.worlds.streams import Stream, numbers

if TYPE_CHECKING:
    from icone.worlds.trials import Trials


def noise(trials: "Trials", values: Floats, deviation: float, stream: Stream) -> Callable[[], None]:
    """Add Gaussian noise to neurons' values, which stay within ±1."""
    width = values.shape[1]
    draws = numbers(trials.seeds, stream, lambda r, steps: r.normal(0, deviation, (steps, width)))

    def add() -> None:
        np.clip(values + next(draws), -1.0, 1.0, out=values)

    return add


def delay(trials: "Trials", delayed: Floats, seconds: float) -> Callable[[], None]:
    """Write what the motor neurons gave that long ago, and at first 0."""
    waiting = deque([np.zeros_like(delayed)] * round(seconds / trials.dt))

    def pass_on() -> None:
        waiting.append(trials.motors.copy())
        delayed[:] = waiting.popleft()

    return pass_on


def pushes(
    trials: "Trials", engine: Engine, trunk: int, speed: float, interval: float
) -> Callable[[], None]:
    """Change the trunk's speed at random moments, in a random level direction."""
    import mujoco

    model, joints = engine.model, np.flatnonzero(engine.model.jnt_bodyid == trunk)
    axes: dict[int, Floats] = {}
    for joint, first in zip(joints, model.jnt_dofadr[joints], strict=True):
        if model.jnt_type[joint] == int(mujoco.mjtJoint.mjJNT_FREE):
            axes |= {first + axis: np.eye(2)[axis] for axis in range(2)}
        elif model.jnt_type[joint] == int(mujoco.mjtJoint.mjJNT_SLIDE):
            axes[first] = model.jnt_axis[joint, :2]
    if not axes:
        raise IconeError("a robot with a fixed base cannot be pushed")
    draws = numbers(trials.seeds, Stream.PUSHES, lambda random, steps: random.random((steps, 2)))

    def push() -> None:
        chance, turn = next(draws).T
        for row in np.flatnonzero(chance < trials.dt / interval):
            direction = math.cos(math.tau * turn[row]), math.sin(math.tau * turn[row])
            for dof, axis in axes.items():
                engine.joint_velocities[row, dof] += speed * (axis @ direction)

    return push
