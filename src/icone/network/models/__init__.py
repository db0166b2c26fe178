"""Neuron and synapse models."""

from icone.network.models.activations import (
    Additive,
    DelayLine,
    Energy,
    FixedPointSum,
    Izhikevich,
    Leaky,
    SelfRegulating,
)
from icone.network.models.base import (
    Activation,
    Dynamic,
    Floats,
    NeuronState,
    SynapseModel,
    SynapseState,
    Transfer,
)
from icone.network.models.c_code import in_c
from icone.network.models.hebbian import DifferentialHebbian, Hebbian, PredictiveHebbian
from icone.network.models.signals import ConstantSignal, SignalGenerator
from icone.network.models.synapses import Absolute, FixedPoint, Multiplicative, Silent, Weighted
from icone.network.models.transfers import (
    Gauss,
    PositiveTanh,
    Ramp,
    Sigmoid,
    Step,
    TableTanh,
    Tanh,
    Threshold,
)

__all__ = [
    "Absolute",
    "Activation",
    "Additive",
    "ConstantSignal",
    "DelayLine",
    "DifferentialHebbian",
    "Dynamic",
    "Energy",
    "FixedPoint",
    "FixedPointSum",
    "Floats",
    "Gauss",
    "Hebbian",
    "Izhikevich",
    "Leaky",
    "Multiplicative",
    "NeuronState",
    "PositiveTanh",
    "PredictiveHebbian",
    "Ramp",
    "SelfRegulating",
    "Sigmoid",
    "SignalGenerator",
    "Silent",
    "Step",
    "SynapseModel",
    "SynapseState",
    "TableTanh",
    "Tanh",
    "Threshold",
    "Transfer",
    "Weighted",
    "in_c",
]
