"""Trials that run in lockstep: control, act, sense, score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from icone.errors import IconeError
from icone.worlds.arrays import Floats, Integers, Mask
from icone.worlds.engine import Engine
from icone.worlds.streams import Stream, generators
from icone.worlds.task import Task
from icone.worlds.trials import Trials


class Controllers(Protocol):
    """One controller per row."""

    def step(self, sensors: Floats, active: Mask, /) -> Floats:
        """Motor values from sensor values, in [-1, 1] and in the order of the task's names.

        Rows that are not active are ignored.
        """


@dataclass(frozen=True, eq=False)
class Outcome:
    """The results of a rollout, one value per trial."""

    fitness: Floats
    """Minus infinity where the trial failed."""
    metrics: dict[str, Floats]
    steps: Integers
    """Control steps that were simulated."""
    failed: Mask
    """Whether the physics went unstable, or a motor value or the fitness was not finite."""


class Rollout:
    """One trial per seed, each with its own controller. Equal seeds give identical trials."""

    def __init__(
        self, task: Task, controllers: Controllers, seeds: Sequence[np.random.SeedSequence]
    ) -> None:
        # MuJoCo and Numba are slow to import, and only simulating needs them.
        from icone.worlds.acting import accept, acting_calls
        from icone.worlds.sensing import sensing_calls

        world, rows = task.world, len(seeds)
        if not rows:
            raise IconeError("a rollout needs at least one seed")
        self.engine = _engine(task, rows)
        self.trials = trials = Trials(task, self.engine, seeds)
        self._controllers, self._objective, self._length = controllers, task.objective, task.steps
        self._accept = accept
        self._acting = list(acting_calls(world.motor_neurons(), self.engine, trials.motors))
        sensors = world.sensor_neurons()
        self._sensing = list(sensing_calls(sensors, self.engine, trials.active, trials.sensors))
        self._inputs = trials.sensors[:, len(sensors) :]
        self._outcome = Outcome(np.zeros(rows), {}, np.zeros(rows, np.int64), np.zeros(rows, bool))
        self._running = True

        trials.state.update(world.arrange(self.engine, generators(seeds, Stream.WORLD)))
        broken = self.engine.start()
        self._sense()
        self._objective.reset(trials)
        self._fail(broken)
        self._settle()

    def step(self) -> bool:
        """Advance the trials that still run by one control step. False once all have ended."""
        if not self._running:
            return False
        trials = self.trials
        outputs = self._controllers.step(trials.sensors, trials.active)
        if outputs.shape != trials.motors.shape:
            raise IconeError(
                f"the controllers gave motor values of shape {outputs.shape}; "
                f"the task needs {trials.motors.shape}"
            )
        if self._accept(outputs, trials.active, trials.motors, self._outcome.failed):
            self._end(self._outcome.failed)
        for act in self._acting:
            act()
        trials.step += 1
        # Before scoring, so that the metrics never see the state of a broken simulation.
        self._fail(self.engine.step(trials.active))
        self._sense()
        self._objective.step(trials)
        self._settle()
        return self._running

    def run(self) -> Outcome:
        """Step until all trials have ended."""
        while self.step():
            pass
        return self._outcome

    def _sense(self) -> None:
        for sense in self._sensing:
            sense()

    def _settle(self) -> None:
        """Take up what the objective asked for."""
        trials = self.trials
        if self._inputs.size:
            np.clip(self._inputs, -1.0, 1.0, out=self._inputs)
        if trials.step == self._length:
            trials.stop()
        # An objective may keep stopping trials that have ended.
        if np.count_nonzero(np.logical_and(trials.stopping, trials.active, out=trials.stopping)):
            self._end(trials.stopping)

    def _fail(self, broken: Mask | None) -> None:
        if broken is not None:
            self._outcome.failed[broken] = True
            self._end(broken)

    def _end(self, which: Mask) -> None:
        trials, outcome = self.trials, self._outcome
        rows = np.flatnonzero(which & trials.active)
        outcome.failed[rows] |= ~np.isfinite(trials.fitness[rows])
        outcome.fitness[rows] = np.where(outcome.failed[rows], -np.inf, trials.fitness[rows])
        outcome.steps[rows] = trials.step
        for name, column in trials.metrics.items():
            outcome.metrics.setdefault(name, np.zeros(trials.rows))[rows] = column[rows]
        trials.active[rows] = False
        self._running = bool(trials.active.any())


def _engine(task: Task, rows: int) -> Engine:
    # Each engine loads only when a task asks for it.
    if task.engine == "planar":
        from icone.worlds.planar import PlanarEngine

        return PlanarEngine(task.world.model(), rows, 1 / task.rate)
    from icone.worlds.mujoco_engine import MujocoEngine

    return MujocoEngine(task.world.model(), rows, 1 / task.rate)
