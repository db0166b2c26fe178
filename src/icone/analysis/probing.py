"""Trying out altered controllers, many in one rollout."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from icone.errors import IconeError
from icone.evolution.experiment import MAX_TRIALS
from icone.evolution.streams import Purpose, trial_seeds
from icone.evolution.trials import Seeds, line_up
from icone.network import Network
from icone.worlds import AnyTask, Floats, Mask, run_trials

MOST_ROWS = 512
"""Of one rollout. More would add memory, but no speed."""


class FreshTrials:
    """Sets of trials that neither evolution, nor `score`, nor an earlier call has seen."""

    def __init__(self, seed: int, trials: int) -> None:
        if seed < 0:
            raise IconeError(f"the seed cannot be {seed}: it should be a whole number from 0 on")
        if not 2 <= trials <= MAX_TRIALS:
            raise IconeError(f"trials cannot be {trials}: it should be from 2 to {MAX_TRIALS:,}")
        self._seed, self._trials, self._sets = seed, trials, count(1)

    def __call__(self, times: int = 1) -> Seeds:
        return trial_seeds(self._seed, Purpose.SCORING, times * self._trials, next(self._sets))


class Probe(NamedTuple):
    """A network, with some of its sensors and motors held still."""

    net: Network
    sensors: Floats | float = np.nan
    """For each of the task's sensors, the value at which it is held, or NaN."""
    motors: Floats | float = np.nan


def probe_fitness(task: AnyTask, probes: Sequence[Probe], seeds: Seeds) -> Floats:
    """[probes, trials]. A trial that broke down counts as the worst of those that did not."""
    size = max(1, MOST_ROWS // len(seeds))
    chunks = [probes[start : start + size] for start in range(0, len(probes), size)]
    fitness = np.concatenate([_run(task, chunk, seeds) for chunk in chunks])
    sound = np.isfinite(fitness)
    return np.where(sound, fitness, fitness[sound].min() if sound.any() else 0.0)


def _run(task: AnyTask, probes: Sequence[Probe], seeds: Seeds) -> Floats:
    _, controllers, rows, body = line_up(task, [probe.net for probe in probes], seeds)
    held_sensors, held_motors = (
        np.repeat([np.broadcast_to(values, len(names)) for values in column], len(seeds), axis=0)
        for column, names in (
            ([probe.sensors for probe in probes], task.sensors),
            ([probe.motors for probe in probes], task.motors),
        )
    )
    hold_sensors, hold_motors = _Hold(held_sensors), _Hold(held_motors)

    class Holding:
        def step(self, sensors: Floats, active: Mask, /) -> Floats:
            return hold_motors(controllers.step(hold_sensors(sensors), active))

    return run_trials(task, Holding(), rows, body).fitness.reshape(len(probes), -1)


class _Hold:
    def __init__(self, held: Floats) -> None:
        self._places = np.flatnonzero(~np.isnan(held))
        self._values = held.ravel()[self._places]

    def __call__(self, signals: Floats) -> Floats:
        if len(self._places):
            signals = signals.copy()
            signals.ravel()[self._places] = self._values
        return signals
