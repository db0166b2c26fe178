"""Any number of trials, also for a task that holds only so many at once, such as a real robot."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from icone.worlds.any_task import AnyTask
from icone.worlds.arrays import Floats, Mask
from icone.worlds.outcome import Outcome, joined
from icone.worlds.rollout import Controllers, Rollout

Result = TypeVar("Result")


def run_trials(
    task: AnyTask,
    controllers: Controllers,
    seeds: Sequence[np.random.SeedSequence],
    body: ArrayLike | None = None,
    drive: Callable[[Rollout], Outcome] = Rollout.run,
) -> Outcome:
    """What `drive` gives for one rollout of all these trials, whatever the task's `capacity`."""
    return joined(in_turns(task, controllers, seeds, body, drive))


def in_turns(
    task: AnyTask,
    controllers: Controllers,
    seeds: Sequence[np.random.SeedSequence],
    body: ArrayLike | None,
    drive: Callable[[Rollout], Result],
) -> list[Result]:
    """One rollout after another, each of as many trials as the task holds."""

    def driven(rollout: Rollout) -> Result:
        with rollout.trials.ended_on_error():
            return drive(rollout)

    if (size := task.capacity) is None or len(seeds) <= size:
        return [driven(Rollout(task, controllers, seeds, body))]
    everyone = np.zeros((len(seeds), len(task.sensors)))
    results = []
    for rows in (slice(first, first + size) for first in range(0, len(seeds), size)):
        shapes = None if body is None else np.asarray(body)[rows]
        results.append(
            driven(Rollout(task, _Turn(controllers, everyone, rows), seeds[rows], shapes))
        )
    return results


class _Turn:
    """Some rows of the controllers. The others are inactive, and so keep their state."""

    def __init__(self, controllers: Controllers, sensors: Floats, rows: slice) -> None:
        self._controllers, self._sensors, self._rows = controllers, sensors, rows
        self._active = np.zeros(len(sensors), bool)

    def step(self, sensors: Floats, active: Mask, /) -> Floats:
        self._sensors[self._rows], self._active[self._rows] = sensors, active
        return self._controllers.step(self._sensors, self._active)[self._rows]
