"""The format in which the compiler hands a network to the kernels.

A network is three arrays. Its `code` holds a short list of operations and their tables; its
`constants` hold weights, biases and settings; each trial has its own `memory`. The records
below are written to the code as they are, and their fields are offsets unless they count.

    code:       motor slots | tables | operations
    constants:  sensor offsets | sensor gains | motor offsets | motor gains | the rest
    memory:     outputs by slot | activations by slot | what models keep
"""

from typing import NamedTuple

LANES = 8
"""Neurons are updated in whole blocks of this many, so that none falls into a scalar tail."""

# The first slots of the memory hold no neuron.
ZERO = 0
STEPS = 1
SETTLED = 2
"""Whether the neurons without inputs hold their final outputs, so that they can be skipped."""
FIRST_SENSOR = 3

SUM, TANH = -1, -2
"""The kernel's own operations. Any other is the number of one of the network's routines."""


class Row(NamedTuple):
    """Where one trial finds its parts in the arrays of a batch."""

    code: int
    first_operation: int
    last_operation: int
    constants: int
    routines: int
    memory: int
    activations: int
    seed: int


class Operation(NamedTuple):
    kind: int
    table: int = 0
    entries: int = 0
    slot: int = 0
    size: int = 0
    settled_size: int = 0
    """The size without the blocks of neurons that have no inputs."""
    constants: int = 0
    repeat: int = 0
    """How many times these neurons have been updated already in this step."""


OPERATION_WIDTH = len(Operation._fields)


class TransferEntry(NamedTuple):
    settings: int
    activation: int
    output: int


class NeuronEntry(NamedTuple):
    settings: int
    stream: int
    bias: int
    activation: int
    output: int
    inputs: int
    degree: int
    weights: int
    sources: int
    transmitters: int
    regulated: int
    memory: int
    memory_size: int


class SynapseEntry(NamedTuple):
    settings: int
    stream: int
    weight: int
    delivery: int
    source: int
    source_activation: int
    target: int
    inputs: int
    degree: int
    memory: int
    memory_size: int


class CopyEntry(NamedTuple):
    origin: int
    destination: int


class DynamicEntry(NamedTuple):
    weights: int
    synapses: int
    outputs: int
    neurons: int
    parameters: int
    parameter_count: int


def whole_blocks(size: int) -> int:
    return size + -size % LANES
