"""Model rotation (thesis 7.4): trials that each face another of a task's `models`."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from icone.worlds.any_task import AnyTask
from icone.worlds.arrays import Floats, Integers, Mask
from icone.worlds.engine import Figure
from icone.worlds.trials import Trials

if TYPE_CHECKING:
    from mujoco import MjModel

    from icone.worlds.rollout import Rollout


def rotated(task: AnyTask, trials: Trials) -> "AnyTask | Rotation":
    """What steps these trials. Each one's model is noted in the metric `model`."""
    models = task.model_tasks()
    # The next trial has the next model, and so has the same trial of the next generation.
    turns = np.array([sum(seed.spawn_key) % len(models) for seed in trials.seeds])
    trials.metrics["model"] = turns
    return models[turns[0]] if (turns == turns[0]).all() else Rotation(models, turns)


class _Share(NamedTuple):
    """The trials that face one model."""

    rows: Integers
    rollout: "Rollout"


class _Relay(NamedTuple):
    """Stands in for the controllers, which have been stepped for all models at once."""

    motors: Floats
    rows: Integers

    def step(self, sensors: Floats, active: Mask, /) -> Floats:
        return self.motors[self.rows]


class Rotation:
    """Takes the place of the task in a rollout, and runs a rollout of its own for each model."""

    def __init__(self, models: Sequence[AnyTask], turns: Integers) -> None:
        self._models, self._turns = models, turns
        self._shares: list[_Share] = []

    def reset(self, trials: Trials) -> None:
        from icone.worlds.rollout import Rollout

        for turn in np.unique(self._turns):
            rows = np.flatnonzero(self._turns == turn)
            relay, seeds = _Relay(trials.motors, rows), [trials.seeds[row] for row in rows.tolist()]
            rollout = Rollout(self._models[turn], relay, seeds, trials.body_values[rows])
            self._shares.append(_Share(rows, rollout))
            trials.at_end.append(partial(rollout.trials.end, rollout.trials.active))
            _gather(trials, rows, rollout.trials)

    def step(self, trials: Trials) -> None:
        for rows, rollout in self._shares:
            if (ended := rollout.trials.active > trials.active[rows]).any():
                rollout.trials.end(ended)
            if rollout.trials.running:
                rollout.step()
                _gather(trials, rows, rollout.trials)

    def figure(self, trials: Trials) -> Figure | None:
        figures = [(rows, figure) for rows, each in self._shares if (figure := each.figure())]
        alike = len({(f.model.nbody, f.model.ngeom) for _, f in figures}) == 1
        return _Figures(figures) if alike else None


def _gather(trials: Trials, rows: Integers, share: Trials) -> None:
    trials.sensors[rows] = share.sensors
    trials.fitness[rows] = share.fitness
    for name, column in share.metrics.items():
        trials.metrics[name][rows] = column
    if (ended := trials.active[rows] > share.active).any():
        outcome, rows = share.outcome, rows[ended]
        trials.fitness[rows] = outcome.fitness[ended]  # minus infinity fails it here too
        for name, column in outcome.metrics.items():
            trials.metrics[name][rows] = column[ended]
        trials.stopping[rows] = True


class _Figures:
    """The figures of all models, as one."""

    def __init__(self, figures: list[tuple[Integers, Figure]]) -> None:
        self._figures = [figure for _, figure in figures]
        self._order = np.argsort(np.concatenate([rows for rows, _ in figures]))
        self.model: MjModel = self._figures[0].model

    @property
    def body_positions(self) -> Floats:
        return self._joined([figure.body_positions for figure in self._figures])

    @property
    def body_rotations(self) -> Floats:
        return self._joined([figure.body_rotations for figure in self._figures])

    def parameter(self, name: str) -> Floats:
        return self._joined([figure.parameter(name) for figure in self._figures])

    def _joined(self, arrays: list[Floats]) -> Floats:
        return np.concatenate(arrays)[self._order]
