"""Neuron and synapse models."""

from icone.declared import Declared


class Transfer(Declared):
    """Turns a neuron's activation into its output."""


class Activation(Declared):
    """Turns what a neuron receives into its activation."""


class SynapseModel(Declared):
    """Turns a weight and the source's output into what the target receives."""


class Tanh(Transfer):
    """The hyperbolic tangent."""


class Additive(Activation):
    """The bias plus the sum of what the synapses deliver."""


class Weighted(SynapseModel):
    """The weight times the source's output."""
