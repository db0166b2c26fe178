"""An objective's view of the trials that run side by side."""

from collections import UserDict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from icone.errors import IconeError, unknown
from icone.worlds.arrays import Floats, Mask
from icone.worlds.body import Body
from icone.worlds.engine import Engine
from icone.worlds.streams import Stream, generators

if TYPE_CHECKING:
    from icone.worlds.task import Task


class Metrics(UserDict[str, Floats]):
    """Named columns of one number per trial. A new name starts at zero; assigning copies."""

    def __init__(self, rows: int) -> None:
        super().__init__()
        self._rows = rows

    def __missing__(self, name: str) -> Floats:
        return self.data.setdefault(name, np.zeros(self._rows))

    def __setitem__(self, name: str, values: ArrayLike) -> None:
        _fill(self[name], values, f"the metric {name!r}")


class Trials:
    """All trials of a rollout. Every array has one row per trial, and a trial keeps its row.

    Write whole columns freely: a trial's results are kept as they were when it stopped.
    """

    def __init__(
        self, task: "Task", engine: Engine, seeds: Sequence[np.random.SeedSequence]
    ) -> None:
        self.world = task.world
        self.rows = len(seeds)
        self.step = 0
        """Control steps done so far."""
        self.dt = 1 / task.rate
        """Seconds per control step."""
        self.active: Mask = np.ones(self.rows, bool)
        """Which trials still run. To be read only."""
        self.stopping: Mask = np.zeros(self.rows, bool)
        """Which trials end after this step."""
        self.state: dict[str, NDArray[Any]] = {}
        """What the objective keeps from step to step, and what the world tells about each trial."""
        self.metrics = Metrics(self.rows)
        """Results that are reported beside the fitness."""
        self.sensor_names, self.motor_names = task.sensors, task.motors
        self.sensors: Floats = np.zeros((self.rows, len(self.sensor_names)))
        """What the controllers are about to read."""
        self.motors: Floats = np.zeros((self.rows, len(self.motor_names)))
        """What the controllers last gave."""
        self.body_positions = engine.body_positions
        """[rows, bodies, 3], for kernels that look at many bodies; see `Body.index`."""
        self._fitness: Floats = np.zeros(self.rows)
        self._input_names = task.objective.inputs
        self._engine, self._seeds = engine, seeds
        self._bodies: dict[str, Body] = {}

    @property
    def time(self) -> float:
        """Seconds since the start, the same in all trials."""
        return self.step * self.dt

    @property
    def fitness(self) -> Floats:
        """Higher is better. It starts at zero, and its value when a trial ends is what counts."""
        return self._fitness

    @fitness.setter
    def fitness(self, values: ArrayLike) -> None:
        _fill(self._fitness, values, "the fitness")

    @cached_property
    def random(self) -> list[np.random.Generator]:
        """Each trial's own random stream."""
        return generators(self._seeds, Stream.OBJECTIVE)

    def draw(self, sample: Callable[[np.random.Generator], ArrayLike]) -> NDArray[Any]:
        """One sample from each trial's stream: `trials.draw(lambda random: random.normal())`."""
        return np.array([sample(random) for random in self.random])

    def body(self, name: str) -> Body:
        """The pose, velocity and contacts of a body of the model."""
        if name not in self._bodies:
            self._bodies[name] = Body(self._engine, name)
        return self._bodies[name]

    def sensor(self, name: str) -> Floats:
        """A sensor neuron's column."""
        return self.sensors[:, _place("sensor", name, self.sensor_names)]

    def motor(self, name: str) -> Floats:
        """A motor neuron's column."""
        return self.motors[:, _place("motor", name, self.motor_names)]

    def input(self, name: str) -> Floats:
        """The column of one of the objective's `inputs`, to write into. It keeps its values."""
        return self.sensors[:, _place("input", name, self._input_names) - len(self._input_names)]

    def stop(self, which: ArrayLike = True) -> None:
        """End the trials where `which` is true, or all of them, after this step."""
        try:
            np.bitwise_or(self.stopping, which, out=self.stopping)
        except (TypeError, ValueError):
            given = np.asarray(which)
            raise IconeError(
                f"stop takes one truth value per trial, shape ({self.rows},), "
                f"not {given.dtype} of shape {given.shape}"
            ) from None


def _place(what: str, name: str, names: tuple[str, ...]) -> int:
    if name not in names:
        raise unknown(what, name, names)
    return names.index(name)


def _fill(column: Floats, values: ArrayLike, what: str) -> None:
    try:
        column[:] = values
    except ValueError:
        raise IconeError(
            f"{what} takes one number per trial, shape {column.shape}, not {np.shape(values)}"
        ) from None
