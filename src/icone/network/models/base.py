"""What a neuron or synapse model is, and what its functions are told.

A model's functions are plain Python that Numba can compile. In them, `self` offers the model's
float, int and bool fields and nothing else; they may call other plain functions.
"""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from icone.declared import Declared

Floats = NDArray[np.float64]


class NeuronState(NamedTuple):
    """A neuron as its activation function finds it."""

    total: float
    """The bias plus all inputs."""
    bias: float
    inputs: Floats
    """What each synapse delivers."""
    activation: float
    """From the previous update, like `output`."""
    output: float
    memory: Floats
    """The model's own numbers, kept from one update to the next."""
    first: bool
    """This is the first update since the reset."""
    random: tuple[float, float, float]
    """Fresh numbers in [0, 1) from the trial's own stream."""
    weights: Floats
    """If the model `regulates`: the weights of the first inputs, to read and to change."""
    sources: Floats
    """For each of `weights`, the output of its source."""
    transmitters: Floats
    """For each of `weights`, its source's `memory[0]` if that regulates too, and otherwise 1."""


class SynapseState(NamedTuple):
    """A synapse as its functions find it."""

    weight: float
    source: float
    """The output of the source."""
    source_activation: float
    target: float
    """The output of the neuron in which the synapse ends."""
    inputs: Floats
    """What each synapse that ends on this one delivers."""
    memory: Floats
    """The model's own numbers, kept from one update to the next."""
    first: bool
    """This is the first update since the reset."""
    random: tuple[float, float, float]
    """Fresh numbers in [0, 1) from the trial's own stream."""


class Transfer(Declared):
    """Turns a neuron's activation into its output."""

    @property
    def bounds(self) -> tuple[float, float]:
        """The outputs that stand for the two ends of a sensor's or motor's range."""
        return -1.0, 1.0

    def output(self, activation: float) -> float:
        raise NotImplementedError


class Activation(Declared):
    """Turns what a neuron receives into its activation."""

    regulates: ClassVar[bool] = False
    """The model changes the weights of its synapses, except those from `steady` neurons."""
    steady: ClassVar[bool] = False
    """The neuron stands for a bias."""

    def initial_memory(self, transfer: Transfer, activation: float) -> Sequence[float]:
        """The memory after a reset, given the neuron's transfer function and first activation."""
        return ()

    def activation(self, neuron: NeuronState) -> float:
        raise NotImplementedError


class SynapseModel(Declared):
    """Turns a weight and the source's output into what the target receives."""

    def initial_memory(self) -> Sequence[float]:
        """The memory after a reset."""
        return ()

    def learn(self, synapse: SynapseState) -> float:
        """The new weight. It is asked for in each update, before `deliver`."""
        return synapse.weight

    def deliver(self, synapse: SynapseState) -> float:
        raise NotImplementedError

    @classmethod
    def learns(cls) -> bool:
        return cls.learn is not SynapseModel.learn


class Dynamic(NamedTuple):
    """What a constraint does after each step of the controller."""

    function: Callable[[Floats, Floats, Floats], None]
    """A plain function of (weights, outputs, parameters) that may change the weights in place."""
    synapses: Sequence[int]
    neurons: Sequence[int] = ()
    parameters: Sequence[float] = ()
