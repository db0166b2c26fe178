"""Modules that keep a state after its cause has gone."""

from icone.constraints import NeuralField
from icone.network import Network
from icone.network.models import Sigmoid, Step
from icone.zoo.modules.circuit import Circuit

CELLS = 8


def hysteresis() -> Network:
    circuit = Circuit("hysteresis", "memory")
    circuit.parameter("threshold", 0.3, low=0.05, high=0.9)
    circuit.input("in")
    circuit.neuron("on", stage=1, bias="-threshold", transfer=Step())
    circuit.output("out", stage=2, bias=-1)
    circuit.connect("in", "on", 1)
    circuit.connect("on", "on", "2 * threshold")
    circuit.connect("on", "out", 2)
    return circuit.sealed()


def flip_flop() -> Network:
    circuit = Circuit("flip_flop", "memory")
    circuit.input("set", transfer=Step())
    circuit.input("reset", transfer=Step())
    circuit.output("out", start_output=-1)
    circuit.connect("set", "out", 2)
    circuit.connect("reset", "out", -4)  # wins over set
    circuit.connect("out", "out", 1)
    return circuit.sealed()


def neural_field() -> Network:
    circuit = Circuit("neural_field", "memory")
    for cell in range(CELLS):
        circuit.input(f"cell{cell}", output_depth=1, transfer=Sigmoid(steepness=10, shift=5))
    field = NeuralField(closed=True)
    circuit.net.constrain(circuit.name, field)
    for name in ("strength", "excitation_radius", "inhibition_radius"):
        circuit.evolve(name, *getattr(field, name))
    return circuit.sealed()
