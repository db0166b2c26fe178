"""Compiles a model's plain functions into a routine: a loop over all elements that use it.

The kernel calls routines by address, so any mix of models runs without compiling it anew.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, cast

import numpy as np
from numba import carray
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from icone import jit
from icone.control.assembler import COPY, Routine, routine_name, setting_types
from icone.control.pointers import ROUTINE, Pointer, at, read
from icone.control.program import (
    STEPS,
    CopyEntry,
    DynamicEntry,
    NeuronEntry,
    Operation,
    SynapseEntry,
    TransferEntry,
)
from icone.declared import Declared
from icone.errors import IconeError
from icone.network.models import Activation, NeuronState, SynapseModel, SynapseState, Transfer

Update = Callable[[Pointer, Pointer, Any, int, int], None]
"""Takes (memory, constants, entry, repeat, seed) and updates one element."""


def routine_address(routine: Routine) -> int:
    """A user's code is looked at each time, as a notebook may have changed what it calls."""
    built_in = routine is COPY or str(routine.__module__).startswith("icone.")
    return _built_in_address(routine) if built_in else _address(routine)


@cache
def _built_in_address(routine: Routine) -> int:
    return _address(routine)


def _address(routine: Routine) -> int:
    entry_type, update = _update_of(routine)

    def loop(memory: Pointer, constants: Pointer, code: Pointer, place: Pointer, seed: int) -> bool:
        operation = read(Operation, place, 0)
        table = at(code, operation.table)
        try:
            for number in range(operation.entries):
                update(memory, constants, read(entry_type, table, number), operation.repeat, seed)
        except Exception:
            return False
        return True

    try:
        return jit.address(loop, ROUTINE)
    except (NumbaError, UnsupportedBytecodeError) as error:
        raise IconeError(f"cannot compile {routine_name(routine)}: {_cause(error)}") from error


def _update_of(routine: Any) -> tuple[type, Update]:
    if routine is COPY:
        return CopyEntry, _copy
    if not isinstance(routine, type):
        return DynamicEntry, _dynamic(routine)
    if issubclass(routine, Transfer):
        return TransferEntry, _transfer(routine)
    if issubclass(routine, Activation):
        return NeuronEntry, _activation(routine)
    return SynapseEntry, _synapse(cast(type[SynapseModel], routine))


def _transfer(model: type[Transfer]) -> Update:
    settings, output = _settings(model), model.output

    def update(memory: Pointer, constants: Pointer, entry: Any, repeat: int, seed: int) -> None:
        own = read(settings, at(constants, entry.settings), 0)
        memory[entry.output] = output(own, memory[entry.activation])

    return update


def _activation(model: type[Activation]) -> Update:
    settings, activation = _settings(model), model.activation

    def update(memory: Pointer, constants: Pointer, entry: Any, repeat: int, seed: int) -> None:
        total = constants[entry.bias]
        for k in range(entry.degree):
            total += memory[entry.inputs + k]
        neuron = NeuronState(
            total,
            constants[entry.bias],
            carray(at(memory, entry.inputs), entry.degree),
            memory[entry.activation],
            memory[entry.output],
            carray(at(memory, entry.memory), entry.memory_size),
            memory[STEPS] + repeat == 0,
            _random(seed, entry.stream, memory[STEPS], repeat),
            carray(at(memory, entry.weights), entry.regulated),
            carray(at(memory, entry.sources), entry.regulated),
            carray(at(memory, entry.transmitters), entry.regulated),
        )
        own = read(settings, at(constants, entry.settings), 0)
        memory[entry.activation] = activation(own, neuron)

    return update


def _synapse(model: type[SynapseModel]) -> Update:
    settings, learn, deliver = _settings(model), model.learn, model.deliver

    def update(memory: Pointer, constants: Pointer, entry: Any, repeat: int, seed: int) -> None:
        own = read(settings, at(constants, entry.settings), 0)
        memory[entry.weight] = learn(own, _synapse_state(memory, entry, repeat, seed))
        memory[entry.delivery] = deliver(own, _synapse_state(memory, entry, repeat, seed))

    return update


def _synapse_state(memory: Pointer, entry: SynapseEntry, repeat: int, seed: int) -> SynapseState:
    return SynapseState(
        memory[entry.weight],
        memory[entry.source],
        memory[entry.source_activation],
        memory[entry.target],
        carray(at(memory, entry.inputs), entry.degree),
        carray(at(memory, entry.memory), entry.memory_size),
        memory[STEPS] + repeat == 0,
        _random(seed, entry.stream, memory[STEPS], repeat),
    )


def _dynamic(function: Callable[..., None]) -> Update:
    def update(memory: Pointer, constants: Pointer, entry: Any, repeat: int, seed: int) -> None:
        function(
            carray(at(memory, entry.weights), entry.synapses),
            carray(at(memory, entry.outputs), entry.neurons),
            carray(at(memory, entry.parameters), entry.parameter_count),
        )

    return update


def _copy(memory: Pointer, constants: Pointer, entry: Any, repeat: int, seed: int) -> None:
    memory[entry.destination] = memory[entry.origin]


def _settings(model: type[Declared]) -> type:
    """What stands for `self` in compiled code."""
    fields = list(setting_types(model).items())
    return NamedTuple(model.__name__, fields)  # type: ignore[return-value]


def _random(seed: int, stream: int, steps: float, repeat: int) -> tuple[float, float, float]:
    """A hash has no state: it costs nothing where it is unused, and no element affects another."""
    first = _mix(_mix(_mix(_mix(np.uint64(seed), stream), int(steps)), repeat), 0)
    return _fraction(first), _fraction(_mix(first, 1)), _fraction(_mix(first, 2))


def _mix(state: np.uint64, value: int) -> np.uint64:
    """The output function of SplitMix64."""
    z = state + np.uint64(value + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


def _fraction(bits: np.uint64) -> float:
    return float(bits >> np.uint64(11)) * 2.0**-53


def _cause(error: Exception) -> str:
    """The innermost complaint in Numba's long report."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    causes = re.findall(r"Failed in nopython mode pipeline.*\n\s*(.+)", text)
    return str(causes[-1] if causes else text.strip().splitlines()[0])
