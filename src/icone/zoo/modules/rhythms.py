"""Modules that make a signal of their own. All times are in control steps."""

import math

from icone.constraints import Oscillator
from icone.network import Network
from icone.network.models import Multiplicative, Ramp, Step, Tanh
from icone.zoo.modules.circuit import Circuit


def oscillator() -> Network:
    circuit = Circuit("oscillator", "rhythm")
    circuit.output("cosine", transfer=Tanh())
    circuit.output("sine", transfer=Tanh())
    so2 = Oscillator()
    circuit.net.constrain(circuit.name, so2)
    periods = so2.max_period, so2.min_period
    circuit.evolve("cosine->sine", *(so2.gain * math.sin(math.tau / period) for period in periods))
    return circuit.sealed()


def adjustable_oscillator() -> Network:
    circuit = Circuit("adjustable_oscillator", "rhythm")
    circuit.parameter("slowest", 80, low=40, high=100)
    circuit.parameter("fastest", 20, low=10, high=30)
    circuit.input("pace")
    # The angle by which the oscillator turns in a step.
    circuit.neuron("turn", stage=1, bias="pi / fastest + pi / slowest")
    circuit.connect("pace", "turn", "pi / fastest - pi / slowest")
    # Updating one after the other keeps the amplitude the same at every frequency.
    circuit.output("cosine", stage=2, transfer=Tanh(), start_output=0.4)
    circuit.output("sine", stage=3, transfer=Tanh())
    for source, target, sign in ("cosine", "sine", 1), ("sine", "cosine", -1):
        circuit.connect(source, source, 1.05)
        coupling = circuit.connect(source, target, sign * 1.05, model=Multiplicative())
        circuit.connect("turn", coupling, 1)
    return circuit.sealed()


def start_spike() -> Network:
    circuit = Circuit("start_spike", "trigger")
    circuit.parameter("duration", 5, low=1, high=50)
    circuit.neuron("clock", stage=0, bias=1, transfer=Ramp(0, 100))
    circuit.output("out", bias="round(duration) + 0.5", transfer=Step())
    circuit.connect("clock", "clock", 1)
    circuit.connect("clock", "out", -1)
    return circuit.sealed()
