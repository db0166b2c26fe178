"""One trial after another, stepped on request."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from icone.control import compile_network
from icone.control.single import SingleTrial
from icone.evolution.settings import with_values
from icone.evolution.stalling import watched_steps
from icone.evolution.streams import Purpose, trial_seeds
from icone.evolution.trials import TrialSet, body_values
from icone.network import Network
from icone.studio.live.controller import carry_over, tampered
from icone.studio.live.signals import Sample, sample_of
from icone.worlds import AnyTask, Floats, Mask, Rollout, Task, Trials

HISTORY = 500
"""How many steps are remembered for plots."""


class NoTask(AnyTask):
    """Lets a network run by itself. Its sensors read 0."""

    steps: int = 10**12

    @property
    def sensors(self) -> tuple[str, ...]:
        return ()

    @property
    def motors(self) -> tuple[str, ...]:
        return ()

    def step(self, trials: Trials) -> None:
        pass


class Setup(NamedTuple):
    """All that can be changed while a simulation runs."""

    net: Network
    task: AnyTask = NoTask()
    settings: Mapping[str, Any] = {}
    """Of the task, as for `--set`."""
    silenced: frozenset[int] = frozenset()
    clamped: Mapping[int, float] = {}


class Scored(NamedTuple):
    """An individual of a run, the trials that it faced there, and the fitness that they gave."""

    trials: TrialSet
    net: Network
    fitness: float


class Simulation:
    """Left alone, its trials are those that scored it, or else of `icone score`, step for step."""

    def __init__(
        self, net: Network, task: AnyTask | None = None, scored: Scored | None = None
    ) -> None:
        self.scored = scored
        self.setup = Setup(net, task or NoTask())
        self.task = self.setup.task
        """With the settings applied."""
        self.history: deque[Sample] = deque(maxlen=HISTORY)
        self.restart(0)

    @property
    def trials(self) -> Trials:
        return self._rollout.trials

    def restart(self, trial: int) -> None:
        seeds = self.scored.trials.seeds if self.scored else None
        trial = trial % len(seeds) if seeds else trial
        seed = (seeds or trial_seeds(0, Purpose.SCORING, trial + 1))[trial]
        controller = _controller(self.setup, self.task, seed)
        self._follow(self._start(self.setup.net, self.task, seed), self.task)
        self.trial, self._seed, self.controller = trial, seed, controller
        self.history.clear()
        self.history.append(sample_of(None, self.task, self.trials, controller))

    def advance(self) -> bool:
        """Take one control step, unless the trial has ended."""
        if not self.trials.running:
            return False
        self._take_step()
        self.history.append(sample_of(self.history[-1], self.task, self.trials, self.controller))
        return True

    def change(self, **changes: Any) -> None:
        """Replace fields of the `Setup` and go on. If that fails, nothing has changed.

        With other settings or another body, the trial is counted anew from the robot's pose.
        """
        setup = _pruned(self.setup._replace(**changes))
        task = with_values(setup.task, setup.settings)
        controller = _controller(setup, task, self._seed)
        carry_over(self.controller, controller)
        controller.set_outputs(0, setup.clamped)
        if task != self.task or body_values(setup.net, task) != self.trials.body_values[0].tolist():
            rollout = self._start(setup.net, task, self._seed)
            if isinstance(task, Task) and isinstance(self.task, Task) and self.trials.running:
                _take_pose(task, rollout.trials, self.trials)
            self._follow(rollout, task)
        self.setup, self.task, self.controller = setup, task, controller

    def step(self, sensors: Floats, active: Mask, /) -> Floats:
        """For the rollout, which thus always meets the newest controller."""
        if isinstance(self.task, NoTask):
            return self.controller.step(np.zeros((1, self.controller.network.columns[0])))[:, :0]
        return self.controller.step(sensors, active)

    def _follow(self, rollout: Rollout, task: AnyTask) -> None:
        self._rollout = rollout
        self._take_step: Callable[[], object] = rollout.step
        if stall := self.scored and self.scored.trials.stall:
            self._take_step = partial(next, watched_steps(rollout, task.steps, stall), None)

    def _start(self, net: Network, task: AnyTask, seed: np.random.SeedSequence) -> Rollout:
        return Rollout(task, self, [seed], [body_values(net, task)])


def _pruned(setup: Setup) -> Setup:
    """Without the elements that an edit has removed."""
    net = setup.net
    clamped = {id: output for id, output in setup.clamped.items() if id in net.neurons}
    return setup._replace(silenced=frozenset(filter(net.get, setup.silenced)), clamped=clamped)


def _controller(setup: Setup, task: AnyTask, seed: np.random.SeedSequence) -> SingleTrial:
    net = tampered(setup.net, setup.silenced, setup.clamped)
    columns = (None, None) if isinstance(task, NoTask) else (task.sensors, task.motors)
    return SingleTrial(compile_network(net, *columns), seed)


def _take_pose(task: Task, new: Trials, old: Trials) -> None:
    engine, before = new.physics.engine, old.physics.engine
    if np.array_equal(engine.model.jnt_type, before.model.jnt_type):
        engine.joint_positions[:] = before.joint_positions
        engine.joint_velocities[:] = before.joint_velocities
        broken = engine.start()
        new.physics.sense()
        task.objective.reset(new)
        if broken is not None:
            new.fail(broken)
