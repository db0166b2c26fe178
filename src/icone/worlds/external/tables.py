"""Kernels between the trials' arrays and the rows of messages."""

import math

from icone.jit import kernel
from icone.worlds.arrays import Floats, Mask

RUNNING, ENDED, FAILED = 0, 1, 2
"""A trial's status, which begins each row of an answer."""
NONSENSE = -1


@kernel(_nrt=False)
def write_rows(active: Mask, motors: Floats, request: Floats) -> int:
    """A row for each active trial: its number, then its motors. Returns how many."""
    count = 0
    for trial in range(len(active)):
        if active[trial]:
            request[count, 0] = trial
            for column in range(motors.shape[1]):
                request[count, 1 + column] = motors[trial, column]
            count += 1
    return count


@kernel(_nrt=False)
def read_rows(
    answer: Floats, active: Mask, sensors: Floats, values: Floats, ended: Mask, failed: Mask
) -> int:
    """Returns how many trials have failed, or `NONSENSE` for a status that is none."""
    row = failures = 0
    first_value = answer.shape[1] - len(values)
    for trial in range(len(active)):
        if not active[trial]:
            continue
        status = answer[row, 0]
        if status != RUNNING and status != ENDED and status != FAILED:
            return NONSENSE
        sound = status != FAILED
        for column in range(1, answer.shape[1]):
            sound &= math.isfinite(answer[row, column])
        if sound:
            ended[trial] |= status == ENDED
            for column in range(1, first_value):
                sensors[trial, column - 1] = min(max(answer[row, column], -1.0), 1.0)
            for column in range(len(values)):
                values[column, trial] = answer[row, first_value + column]
        else:
            failed[trial] = True
            failures += 1
        row += 1
    return failures
