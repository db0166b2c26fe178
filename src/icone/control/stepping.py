"""The kernel that steps every row of a batch."""

from collections.abc import Callable
from functools import cache
from typing import Any

from numba import types

from icone.control.lanes import gather, load, multiply_add, store, tanh
from icone.control.pointers import Pointer, at, call, read
from icone.control.program import (
    FIRST_SENSOR,
    LANES,
    OPERATION_WIDTH,
    SETTLED,
    STEPS,
    SUM,
    TANH,
    Operation,
    Row,
)
from icone.jit import entry_point, kernel


@kernel(forceinline=True)
def _within_unit(value: float) -> float:
    value = -1.0 if value < -1.0 else value
    return 1.0 if value > 1.0 else value


@kernel(forceinline=True)
def _sum(
    operation: Operation,
    size: int,
    code: Pointer,
    constants: Pointer,
    outputs: Pointer,
    activations: Pointer,
) -> None:
    """Each slab adds one synapse to every neuron of a block, so nothing branches on a degree."""
    biases = at(constants, operation.constants)
    weights = at(biases, operation.size)
    blocks = at(code, operation.table)
    sources = at(blocks, operation.entries)
    for block in range(0, size, LANES):
        store(activations, block, load(biases, block))
    for slab in range(operation.entries):
        inputs = gather(outputs, at(sources, slab * LANES))
        total = multiply_add(load(weights, slab * LANES), inputs, load(activations, blocks[slab]))
        store(activations, blocks[slab], total)


# Without Numba's runtime, passing an array allocates nothing.
@kernel(_nrt=False)
def step_rows(
    all_code: Any,
    all_constants: Any,
    all_memory: Any,
    routines: Any,
    rows: Any,
    sensors: Any,
    motors: Any,
    active: Any,
) -> int:
    """Return the place in `routines` of one that failed, or -1."""
    sensor_count, motor_count = sensors.shape[1], motors.shape[1]
    for number in range(len(rows)):
        if not active[number]:
            continue
        row = read(Row, at(rows, 0), number)
        code, constants = at(all_code, row.code), at(all_constants, row.constants)
        memory, activations = at(all_memory, row.memory), at(all_memory, row.activations)

        gains = at(constants, sensor_count)
        for column in range(sensor_count):
            value = constants[column] + gains[column] * _within_unit(sensors[number, column])
            memory[FIRST_SENSOR + column] = activations[FIRST_SENSOR + column] = value

        for place in range(row.first_operation, row.last_operation, OPERATION_WIDTH):
            operation = read(Operation, at(code, place), 0)
            size = operation.settled_size if memory[SETTLED] else operation.size
            if operation.kind == SUM:
                _sum(operation, size, code, constants, memory, at(activations, operation.slot))
            elif operation.kind == TANH:
                for slot in range(operation.slot, operation.slot + size, LANES):
                    store(memory, slot, tanh(load(activations, slot)))
            else:
                routine: int = row.routines + operation.kind
                if not call(
                    routines[routine], (memory, constants, code, at(code, place), row.seed)
                ):
                    return routine
        memory[STEPS] += 1.0
        memory[SETTLED] = 1.0

        offsets = at(gains, sensor_count)
        gains = at(offsets, motor_count)
        for column in range(motor_count):
            value = (memory[code[column]] - offsets[column]) * gains[column]
            motors[number, column] = _within_unit(value)
    return -1


@cache
def stepper() -> Callable[..., int]:
    """The compiled kernel. Its caller vouches for the types and shapes of the arrays."""
    floats = types.float64
    own = types.int32[::1], floats[::1], floats[::1], types.int64[::1], types.int64[:, ::1]
    return entry_point(step_rows, (*own, floats[:, :], floats[:, :], types.boolean[:]))
