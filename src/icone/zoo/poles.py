"""Double pole balancing, as Stanley and Miikkulainen (2002) define it."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from icone.jit import kernel
from icone.worlds import Goal, SignalTask, Trials
from icone.worlds.arrays import Floats, Mask
from icone.zoo.pole_physics import advance

FORCE = 10.0
TRACK_END = 2.4
FALLEN = math.radians(36)
DAMPING_STEPS = 100
SENSORS = (
    "cart/position", "cart/velocity", "long/angle", "long/velocity", "short/angle", "short/velocity"
)  # fmt: skip
_SENSOR_RANGES = 4.8, 2.0, 0.52, 2.0, 0.52, 2.0
"""The paper gives none; these are from its authors' program."""
_GRID_RANGES = np.array([2.16, 1.35, math.radians(3.6), math.radians(8.6)])
_GRID_SHARES = np.array([0.05, 0.25, 0.5, 0.75, 0.95])


class DoublePole(SignalTask):
    """Keep two poles of 1 m and 0.1 m upright on one cart. Fitness is the steps balanced."""

    motors = ("force",)
    steps: int = Field(default=100_000, ge=1)
    """Control steps in a trial."""
    rate: float = Field(default=50.0, gt=0)
    """Control steps per second."""
    tilt: float = Field(default=4.5, gt=-36, lt=36)
    """The long pole's first angle, in degrees."""
    start: Literal["tilted", "grid"] = "tilted"
    """`grid` takes the 625 starts of the generalisation test in turn, one for each trial."""

    @property
    def sensors(self) -> Sequence[str]:  # type: ignore[override]
        return SENSORS

    @property
    def least_goals(self) -> Sequence[Goal]:
        return [Goal("balanced_steps", ">=", self.steps)]

    def reset(self, trials: Trials) -> None:
        states = trials.state["states"] = np.zeros((trials.rows, len(SENSORS)))
        states[:, 2] = math.radians(self.tilt)
        if self.start == "grid":
            numbers = [seed.spawn_key[-1] % 5**4 for seed in trials.seeds]
            shares = _GRID_SHARES[np.transpose(np.unravel_index(numbers, (5,) * 4))]
            states[:, :4] = (2 * shares - 1) * _GRID_RANGES
        trials.state["offsets"] = np.zeros((trials.rows, DAMPING_STEPS))
        trials.state["balanced"] = trials.metrics["balanced_steps"]
        _sense(states, trials.sensors)

    def step(self, trials: Trials) -> None:
        state = trials.state
        _step(
            state["states"], trials.motors, trials.active, trials.dt,
            trials.sensors, state["balanced"], state["offsets"], trials.stopping,
        )  # fmt: skip
        self.score(trials)

    def score(self, trials: Trials) -> None:
        trials.fitness = trials.state["balanced"]

    def verdict(self, metrics: Mapping[str, ArrayLike]) -> str:
        whole = np.asarray(metrics["balanced_steps"]) == self.steps
        return f"balances to the end in {whole.sum()} of {whole.size} trials"


class DoublePoleWithoutVelocities(DoublePole):
    """The same from positions alone. Gruau's fitness rewards coming to rest, not jiggling."""

    steps: int = Field(default=1000, ge=1)
    """Control steps in a trial."""

    @property
    def sensors(self) -> Sequence[str]:  # type: ignore[override]
        return SENSORS[::2]

    def score(self, trials: Trials) -> None:
        _damping_fitness(trials.state["balanced"], trials.state["offsets"], trials.fitness)


@kernel
def _step(
    states: Floats,
    motors: Floats,
    active: Mask,
    seconds: float,
    sensors: Floats,
    balanced: Floats,
    offsets: Floats,
    stopping: Mask,
) -> None:
    advance(states, FORCE * motors[:, 0], active, seconds)
    _sense(states, sensors)
    for row in np.flatnonzero(active):
        x, speed, long, turning, short, _ = states[row]
        if abs(x) > TRACK_END or max(abs(long), abs(short)) > FALLEN:
            stopping[row] = True
        else:
            offset = abs(x) + abs(speed) + abs(long) + abs(turning)
            offsets[row, int(balanced[row]) % DAMPING_STEPS] = offset
            balanced[row] += 1


@kernel
def _sense(states: Floats, sensors: Floats) -> None:
    stride = states.shape[1] // sensors.shape[1]
    for row in range(len(states)):
        for column in range(sensors.shape[1]):
            sensors[row, column] = states[row, column * stride] / _SENSOR_RANGES[column * stride]


@kernel
def _damping_fitness(balanced: Floats, offsets: Floats, fitness: Floats) -> None:
    for row in range(len(fitness)):
        unrest = max(offsets[row].sum(), 1e-9)  # At perfect rest the formula has no value.
        damping = 0.75 / unrest if balanced[row] >= DAMPING_STEPS else 0.0
        fitness[row] = 0.1 * balanced[row] / 1000 + 0.9 * damping
