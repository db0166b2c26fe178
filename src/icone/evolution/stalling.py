"""Ending trials that make no headway, so that their steps go to other individuals."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from icone.errors import IconeError, listing
from icone.worlds import Floats, Outcome, Rollout, Trials

LOOKS = 6
"""How often the trials are looked at in the time that they have to make headway."""


class Stall(NamedTuple):
    """A trial stalls when `metric` has not risen by more than `gain` within `steps`."""

    steps: int
    metric: str
    gain: float

    def values(self, trials: Trials) -> Floats:
        columns = {"fitness": trials.fitness, **trials.metrics}
        if self.metric not in columns:
            raise IconeError(
                f"stall_metric cannot be {self.metric!r}, which the task does not measure; "
                f"valid: {listing(columns)}, or set stall_steps=none"
            )
        return columns[self.metric]


def run_out(rollout: Rollout, length: int, stall: Stall | None) -> Outcome:
    if stall is None:
        return rollout.run()
    for _ in watched_steps(rollout, length, stall):
        pass
    return rollout.trials.outcome


def watched_steps(rollout: Rollout, length: int, stall: Stall) -> Iterator[None]:
    """A stalled trial counts as if it had earned fitness until its end as it did while stalled.

    Otherwise stalling would save costs, and of two that get equally far the slower would win.
    """
    trials, interval = rollout.trials, max(1, stall.steps // LOOKS)
    rollout.step()  # A task need not write its metrics before.
    # Each trial's state when it last made headway.
    level, fitness = stall.values(trials).copy(), trials.fitness.copy()
    since = np.full(trials.rows, trials.step)
    while True:
        yield
        if not rollout.step():
            return
        if trials.step % interval:
            continue
        values = stall.values(trials)
        on = values > level + stall.gain
        level[on], fitness[on], since[on] = values[on], trials.fitness[on], trials.step
        if (out := trials.active & (trials.step - since >= stall.steps)).any():
            rate = (trials.fitness[out] - fitness[out]) / (trials.step - since[out])
            trials.fitness[out] += rate * (length - trials.step)
            trials.end(out)
