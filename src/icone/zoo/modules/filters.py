"""Modules that shape a signal over time. All times are in control steps."""

from icone.network import Network
from icone.network.models import Ramp
from icone.zoo.modules.circuit import Circuit


def low_pass() -> Network:
    circuit = Circuit("low_pass", "filter")
    circuit.parameter("time_constant", 10, low=2, high=50)
    circuit.input("in")
    circuit.output("out")
    circuit.connect("in", "out", "1 - exp(-1 / time_constant)")
    circuit.connect("out", "out", "exp(-1 / time_constant)")
    return circuit.sealed()


def rate_limiter() -> Network:
    circuit = Circuit("rate_limiter", "filter")
    circuit.parameter("max_change", 0.05, low=0.01, high=0.3)
    circuit.input("in")
    circuit.neuron("change", stage=1)  # saturates where the gap is more than one step's worth
    circuit.output("out", stage=2)
    circuit.connect("in", "change", "1 / max_change")
    circuit.connect("out", "change", "-1 / max_change")
    circuit.connect("change", "out", "max_change")
    circuit.connect("out", "out", 1)
    return circuit.sealed()


def differentiator() -> Network:
    circuit = Circuit("differentiator", "filter")
    circuit.parameter("gain", 10, low=1, high=30)
    circuit.input("in")
    circuit.neuron("previous", stage=0)
    circuit.output("out")
    circuit.connect("in", "previous", 1)
    circuit.connect("in", "out", "gain")
    circuit.connect("previous", "out", "-gain")
    return circuit.sealed()


def integrator() -> Network:
    circuit = Circuit("integrator", "filter")
    circuit.parameter("rate", 0.05, low=0.005, high=0.2)
    circuit.input("in")
    circuit.output("out")
    circuit.connect("in", "out", "rate")
    circuit.connect("out", "out", 1)
    return circuit.sealed()


def pid() -> Network:
    circuit = Circuit("pid", "regulator")
    circuit.parameter("kp", 2, low=0.5, high=8)
    circuit.parameter("ki", 0.05, low=0.01, high=0.2)
    circuit.parameter("kd", 2, low=0, high=10)
    circuit.input("target")
    circuit.input("measured")
    circuit.neuron("error", stage=1, transfer=Ramp(-2, 2))
    circuit.neuron("previous", stage=1, transfer=Ramp(-2, 2))
    circuit.neuron("sum", stage=2)  # its bounds keep it from winding up
    circuit.output("out", stage=3)
    circuit.connect("target", "error", 1)
    circuit.connect("measured", "error", -1)
    circuit.connect("error", "previous", 1)
    circuit.connect("error", "sum", "ki")
    circuit.connect("sum", "sum", 1)
    circuit.connect("error", "out", "kp + kd")
    circuit.connect("previous", "out", "-kd")
    circuit.connect("sum", "out", 1)
    return circuit.sealed()
