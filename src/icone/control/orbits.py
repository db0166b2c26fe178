"""Kernels that step one row many times, to study where it goes."""

import math
from typing import Any, NamedTuple

from icone.control.program import SETTLED, STEPS
from icone.control.stepping import step_rows
from icone.jit import kernel

_NEAR, _FAR = 1e-8, 1e-4
"""The bounds of the distance at which a neighbouring state is followed."""


class Machine(NamedTuple):
    """The arrays of a batch of one row."""

    code: Any
    constants: Any
    memory: Any
    routines: Any
    rows: Any
    readings: Any
    """A row for each step. After the last comes the first again."""
    motors: Any
    active: Any
    state: Any
    """The row's own part of `memory`."""


@kernel(_nrt=False)
def advance(machine: Machine, steps: int) -> int:
    """Like the others here, it returns the place of a routine that failed, or -1."""
    code, constants, memory, routines, rows, readings, motors, active, state = machine
    # The caller may have changed a bias, or the output of a neuron that has no inputs.
    state[SETTLED] = 0
    for _ in range(steps):
        now = int(state[STEPS]) % len(readings) if len(readings) > 1 else 0
        sensors = readings[now : now + 1]
        failed = step_rows(code, constants, memory, routines, rows, sensors, motors, active)
        if failed >= 0:
            return failed
    return -1


@kernel(_nrt=False)
def trace(machine: Machine, skip: int, slots: Any, outputs: Any) -> int:
    """Take `skip` steps, then one for each row of `outputs`, which gets those of the slots."""
    failed = advance(machine, skip)
    for step in range(len(outputs)):
        failed = max(failed, advance(machine, 1))
        for column in range(len(slots)):
            outputs[step, column] = machine.state[slots[column]]
    return failed


@kernel(_nrt=False)
def shortest_period(outputs: Any, longest: int, tolerance: float) -> int:
    """The least shift under which all rows repeat, or 0."""
    for period in range(1, longest + 1):
        step, repeats = period, True
        while repeats and step < len(outputs):
            for column in range(outputs.shape[1]):
                repeats &= abs(outputs[step, column] - outputs[step - period, column]) <= tolerance
            step += 1
        if repeats:
            return period
    return 0


@kernel(_nrt=False)
def stretch(machine: Machine, nudge: Any, measured: Any, work: Any, rates: Any) -> int:
    """For each step, the logarithm of the factor by which a neighbouring state moves away.

    This is Benettin's method. The neighbour first lies in the direction `nudge`, and distances
    count the cells in `measured`. `work` is room for three states.
    """
    state, own, direction, neighbour = machine.state, work[0], work[1], work[2]
    failed, distance, lost = -1, _NEAR, True
    for step in range(len(rates)):
        for cell in range(len(state)):
            own[cell] = state[cell]
            state[cell] += distance * (nudge[cell] if lost else direction[cell])
        failed = max(failed, advance(machine, 1))
        for cell in range(len(state)):
            neighbour[cell], state[cell] = state[cell], own[cell]
        failed = max(failed, advance(machine, 1))
        squares = 0.0
        for cell in measured:
            squares += (neighbour[cell] - state[cell]) ** 2
        apart = math.sqrt(squares)
        lost = not apart > 0
        rates[step] = -math.inf if apart == 0 else math.log(apart / distance)
        if not lost:
            for cell in range(len(state)):
                direction[cell] = (neighbour[cell] - state[cell]) / apart
        # Where states converge fast, a near neighbour would vanish in rounding.
        distance = _FAR if lost else min(max(_NEAR * distance / apart, _NEAR), _FAR)
    return failed
