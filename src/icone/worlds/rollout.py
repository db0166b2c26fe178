"""Trials that run in lockstep: control, act, sense, score."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from icone.errors import IconeError
from icone.pools.watchdog import brief
from icone.worlds.any_task import AnyTask, take_step
from icone.worlds.arrays import Floats, Mask
from icone.worlds.engine import Engine, Figure
from icone.worlds.model_rotation import rotated
from icone.worlds.outcome import Outcome
from icone.worlds.trials import Trials


class Controllers(Protocol):
    """One controller per row."""

    def step(self, sensors: Floats, active: Mask, /) -> Floats:
        """Motor values from sensor values, in [-1, 1] and in the order of the task's names.

        Rows that are not active are ignored.
        """


class Rollout:
    """One trial per seed, each with its own controller. Equal seeds give identical trials.

    `body` has a row per trial and a column for each of the task's `body_parameters`.
    Without it, they have their start values.
    """

    @brief
    def __init__(
        self,
        task: AnyTask,
        controllers: Controllers,
        seeds: Sequence[np.random.SeedSequence],
        body: ArrayLike | None = None,
    ) -> None:
        from icone.worlds.acting import accept  # Numba is slow to import

        if not len(seeds):
            raise IconeError("a rollout needs at least one seed")
        self.trials = trials = Trials(task, seeds, body)
        self._task = rotated(task, trials) if task.models else task
        self._steps, self._controllers, self._accept = task.steps, controllers, accept
        self._inputs = trials.sensors[:, len(trials.sensor_names) - len(task.inputs) :]
        self._task.reset(trials)
        self._settle()

    @property
    def engine(self) -> Engine:
        """What simulates the robot, if the task has one."""
        return self.trials.physics.engine

    def figure(self) -> Figure | None:
        """The bodies that an animation shows, if there are any."""
        return self._task.figure(self.trials)

    @brief
    def step(self) -> bool:
        """Advance the trials that still run by one control step. False once all have ended."""
        trials = self.trials
        if not trials.running:
            return False
        outputs = self._controllers.step(trials.sensors, trials.active)
        if outputs.shape != trials.motors.shape:
            raise IconeError(
                f"the controllers gave motor values of shape {outputs.shape}; "
                f"the task needs {trials.motors.shape}"
            )
        if self._accept(outputs, trials.active, trials.motors, trials.outcome.failed):
            trials.end(trials.outcome.failed)
        trials.step += 1
        take_step(self._task, trials)
        self._settle()
        return trials.running

    def run(self) -> Outcome:
        """Step until all trials have ended."""
        while self.step():
            pass
        return self.trials.outcome

    def _settle(self) -> None:
        """Take up what the task asked for."""
        trials = self.trials
        if self._inputs.size:
            self._inputs.clip(-1.0, 1.0, out=self._inputs)
        if trials.step >= self._steps:
            trials.stop()
        # A task may keep stopping trials that have ended.
        if np.count_nonzero(np.logical_and(trials.stopping, trials.active, out=trials.stopping)):
            trials.end(trials.stopping)
