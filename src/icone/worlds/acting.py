"""Motor neurons, turned into an engine's commands and force limits."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from icone.jit import kernel
from icone.worlds.arrays import Floats, Integers, Mask
from icone.worlds.engine import Engine
from icone.worlds.mjcf import find
from icone.worlds.neurons import Command, Motor, Strength


def acting_calls(
    motors: Sequence[Motor], engine: Engine, values: Floats
) -> Iterator[Callable[[], None]]:
    """Calls that together hand each motor's column of `values` to the engine."""
    model, columns = engine.model, list(enumerate(motors))
    if commands := [(column, m) for column, m in columns if isinstance(m, Command)]:
        table = [
            (column, model.actuator_ctrladr[find(model, "actuator", m.actuator)] + m.component)
            for column, m in commands
        ]
        ranges = np.array([(m.low, m.high) for _, m in commands], float)
        yield partial(_command, values, np.array(table), ranges, engine.commands)

    if strengths := [(column, m) for column, m in columns if isinstance(m, Strength)]:
        table = [(column, find(model, "actuator", m.actuator)) for column, m in strengths]
        highs = np.array([m.high for _, m in strengths], float)
        yield partial(_limit, values, np.array(table), highs, engine.force_limits())


@kernel(_nrt=False)
def accept(outputs: Floats, active: Mask, values: Floats, invalid: Mask) -> bool:
    """Copy the active rows, clipped to ±1. Marks rows that are not finite, and says if any is."""
    found = False
    for row in range(len(active)):
        if active[row]:
            for column in range(values.shape[1]):
                if math.isfinite(outputs[row, column]):
                    values[row, column] = min(max(outputs[row, column], -1.0), 1.0)
                else:
                    invalid[row] = found = True
    return found


@kernel(_nrt=False)
def _command(values: Floats, table: Integers, ranges: Floats, commands: Floats) -> None:
    for entry in range(len(table)):
        column, address = table[entry]
        low, high = ranges[entry]
        middle, reach = (high + low) / 2.0, (high - low) / 2.0
        for row in range(len(values)):
            commands[row, address] = middle + reach * values[row, column]


@kernel(_nrt=False)
def _limit(values: Floats, table: Integers, highs: Floats, limits: Floats) -> None:
    for entry in range(len(table)):
        column, actuator = table[entry]
        for row in range(len(values)):
            limit = highs[entry] * max(values[row, column], 0.0)
            limits[row, actuator, 0] = -limit
            limits[row, actuator, 1] = limit
