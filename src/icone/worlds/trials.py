"""A task's view of the trials that run side by side."""

from collections import UserDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from icone.errors import IconeError, unknown
from icone.worlds.any_task import AnyTask, BodyParameters
from icone.worlds.arrays import Floats, Mask
from icone.worlds.body import Body
from icone.worlds.outcome import Outcome
from icone.worlds.streams import Stream, generators, numbers

if TYPE_CHECKING:
    from icone.worlds.physics import Physics
    from icone.worlds.world import World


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

    seeds: Sequence[np.random.SeedSequence]
    rows: int
    step: int
    """Control steps done so far."""
    dt: float
    """Seconds per control step."""
    active: Mask
    """Which trials still run. To be read only."""
    running: bool
    """Whether any trial is still active."""
    stopping: Mask
    """Which trials end after this step."""
    state: dict[str, NDArray[Any]]
    """What the objective keeps from step to step, and what the world tells about each trial."""
    metrics: Metrics
    """Results that are reported beside the fitness."""
    sensor_names: tuple[str, ...]
    motor_names: tuple[str, ...]
    sensors: Floats
    """What the controllers are about to read."""
    motors: Floats
    """What the controllers last gave."""
    body_values: Floats
    """The task's `body_parameters`, [rows, parameters]. To be read only."""
    outcome: Outcome
    """The results of the trials that have ended."""
    at_end: list[Callable[[], None]]
    """Called once, when the last trial ends: for a task that has something to release."""

    def __init__(
        self, task: AnyTask, seeds: Sequence[np.random.SeedSequence], body: ArrayLike | None = None
    ) -> None:
        rows, parameters = len(seeds), task.body_parameters
        self.seeds, self.rows, self.step, self.dt = seeds, rows, 0, 1 / task.rate
        self.active, self.stopping, self.running = np.ones(rows, bool), np.zeros(rows, bool), True
        self.state, self.metrics, self.at_end = {}, Metrics(rows), []
        self.sensor_names, self.motor_names = tuple(task.sensors), tuple(task.motors)
        self.sensors = np.zeros((rows, len(self.sensor_names)))
        self.motors = np.zeros((rows, len(self.motor_names)))
        self.body_values = _body_values(parameters, body, rows)
        self.outcome = Outcome(np.zeros(rows), {}, np.zeros(rows, np.int64), np.zeros(rows, bool))
        self._fitness: Floats = np.zeros(rows)
        self._input_names, self._parameter_names = tuple(task.inputs), tuple(parameters)
        self._bodies: dict[str, Body] = {}
        self._uniform = numbers(seeds, Stream.UNIFORM, np.random.Generator.random)
        self._normal = numbers(seeds, Stream.NORMAL, np.random.Generator.standard_normal)

    def __setattr__(self, name: str, value: Any) -> None:
        """A misspelt `trials.fitness` would otherwise leave every fitness at zero."""
        if name not in _ATTRIBUTES and not name.startswith("_"):
            raise IconeError(
                f"trials has no {name!r} to set; valid: fitness, and entries of metrics and state"
            )
        object.__setattr__(self, name, value)

    @cached_property
    def physics(self) -> "Physics":
        """A robot's task sets this."""
        raise IconeError("a task without a robot has no world and no bodies; use trials.state")

    @property
    def world(self) -> "World":
        return self.physics.world

    @property
    def body_positions(self) -> Floats:
        """[rows, bodies, 3], for kernels that look at many bodies; see `Body.index`."""
        return self.physics.engine.body_positions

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
        return generators(self.seeds, Stream.OBJECTIVE)

    def uniform(self, low: float | Floats = 0.0, high: float | Floats = 1.0) -> Floats:
        """A fresh random number for each trial, from its own stream. Quick enough for each step."""
        return low + (high - low) * next(self._uniform)

    def normal(self, mean: float | Floats = 0.0, deviation: float | Floats = 1.0) -> Floats:
        """Like `uniform`, from a Gaussian."""
        return mean + deviation * next(self._normal)

    def draw(self, sample: Callable[[np.random.Generator], ArrayLike]) -> NDArray[Any]:
        """One sample from each trial's stream: `trials.draw(lambda random: random.normal())`."""
        return np.array([sample(random) for random in self.random])

    def body(self, name: str) -> Body:
        """The pose, velocity and contacts of a body of the model."""
        if name not in self._bodies:
            self._bodies[name] = Body(self.physics.engine, name)
        return self._bodies[name]

    def body_parameter(self, name: str) -> Floats:
        """The column of one of the task's `body_parameters`."""
        return self.body_values[:, _place("body parameter", name, self._parameter_names)]

    def sensor(self, name: str) -> Floats:
        """A sensor neuron's column. A `SignalTask` writes into it, and it keeps its values."""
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

    def fail(self, which: Mask) -> None:
        """End these trials at once, with a fitness of minus infinity."""
        self.outcome.failed[which & self.active] = True
        self.end(which)

    def end(self, which: Mask) -> None:
        """End these trials at once, and keep their results as they are now."""
        outcome, rows = self.outcome, np.flatnonzero(which & self.active)
        outcome.failed[rows] |= ~np.isfinite(self.fitness[rows])
        outcome.fitness[rows] = np.where(outcome.failed[rows], -np.inf, self.fitness[rows])
        outcome.steps[rows] = self.step
        for name, column in self.metrics.items():
            outcome.metrics.setdefault(name, np.zeros(self.rows))[rows] = column[rows]
        self.active[rows] = False
        self.running = bool(self.active.any())
        while self.at_end and not self.running:
            self.at_end.pop()()

    @contextmanager
    def ended_on_error(self) -> Iterator[None]:
        """An error or Ctrl-C in this block ends all trials, so that no real robot drives on."""
        try:
            yield
        except BaseException:
            with suppress(IconeError):
                self.end(self.active)
            raise


_ATTRIBUTES = frozenset([*Trials.__annotations__, *vars(Trials)])


def _body_values(parameters: BodyParameters, given: ArrayLike | None, rows: int) -> Floats:
    starts, lows, highs = np.array(list(parameters.values()), float).reshape(-1, 3).T
    values = np.tile(starts, (rows, 1)) if given is None else np.array(given, float)
    if values.shape != (rows, len(parameters)):
        raise IconeError(
            "body takes a row per trial and a column per body parameter, "
            f"shape {rows, len(parameters)}, not {values.shape}"
        )
    for row, column in np.argwhere(~((lows <= values) & (values <= highs)))[:1]:
        raise IconeError(
            f"the body parameter {list(parameters)[column]} cannot be {values[row, column]:g}; "
            f"valid: {lows[column]:g} to {highs[column]:g}"
        )
    return values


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
