"""What one controller does and uses."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from icone.analysis.probing import FreshTrials
from icone.analysis.variants.descriptors import DESCRIPTORS, Descriptor
from icone.analysis.variants.lesions import Watcher, lesion
from icone.errors import unknown
from icone.evolution.trials import combined, line_up
from icone.network import Network
from icone.worlds import AnyTask, Goal, record

TRIALS = 8
STANDARD_ERRORS = 2
"""By how many of these a controller must beat still motors."""


class Profile(NamedTuple):
    name: str
    """For a champion, the folder of its run."""
    fitness: float
    failure: str = ""
    """Why it forms no variant, if it does not."""
    traits: dict[str, float] = {}
    """The value of each descriptor that applies."""
    uses: dict[str, float] = {}
    """For each kind of sensor, pathway and motor, the share of the gain that is lost without it."""
    typical_trial: int = 0
    experiment: str = ""
    """For a champion, the name of its run's experiment."""


def profile_network(
    task: AnyTask,
    net: Network,
    name: str = "",
    *,
    descriptors: Mapping[str, Descriptor] = DESCRIPTORS,
    require: Sequence[Goal] = (),
    trials: int = TRIALS,
    seed: int = 0,
) -> Profile:
    """Watch a controller in fresh trials, then lesion it in the same ones."""
    seeds = FreshTrials(seed, trials)()
    _, controllers, rows, body = line_up(task, [net], seeds)
    watcher = Watcher(controllers, task.steps)
    outcome, recording = record(task, watcher, rows, body)
    fitness = float(combined(outcome.fitness, "mean"))
    good, measured = np.flatnonzero(~outcome.failed), {"fitness": outcome.fitness} | outcome.metrics
    if 2 * len(good) < trials:
        return Profile(name, fitness, f"breaks down in {trials - len(good)} of {trials} trials")
    for goal in require:
        if goal.metric not in measured:
            raise unknown("metric", goal.metric, measured)
        good = good[goal.passes(measured[goal.metric][good])]
        if len(good) < goal.needed(trials):
            return Profile(name, fitness, f"reaches {goal.label} in {len(good)} of {trials} trials")
    gain, uses = lesion(task, net, watcher, seeds)
    if gain.mean() <= STANDARD_ERRORS * gain.std(ddof=1) / np.sqrt(trials):
        return Profile(name, fitness, "does no better than with its motors held still")

    traits, strangeness = {}, np.zeros(len(good))
    for trait, descriptor in descriptors.items():
        values = np.array([descriptor.measure(recording, int(trial)) for trial in good], float)
        if (known := np.isfinite(values)).any():
            traits[trait] = float(np.median(values[known]))
            scaled = np.array([descriptor.scaled(value) for value in values])
            strangeness += np.where(known, abs(scaled - descriptor.scaled(traits[trait])), 1)
    return Profile(name, fitness, "", traits, uses, int(good[strangeness.argmin()]))
