"""The filters and controllers that the mask is given, of tanh neurons as on the boards."""

from icone.network import Network

# A board passes a signal to its servos within a step, but the bus takes one. So a neuron that
# another board reads never has a lower level than its reader.
_FILTER, CONTROL_LEVEL, _CHANGE, _SETTING = -4, -3, -2, -1


def add_filter(net: Network, name: str, sensor: str, weight: float) -> None:
    """A low-pass filter, whose inertia evolves."""
    net.add_module(name)
    out = net.add_neuron(f"{name}/out", output_depth=1, level=_FILTER, protect_value=True)
    net.protect(net.connect(sensor, out, weight))
    net.connect(out, out, 0.85, range=(0.5, 0.98), change_deviation="5%")
    _seal(net, name)


def add_controller(net: Network, name: str, motor: str) -> None:
    """At first it turns the joint by 6° for an input of 1, at up to 120° a second."""
    net.add_module(name)
    change = net.add_neuron(f"{name}/change", input_depth=2, level=_CHANGE, protect_value=True)
    setting = net.add_neuron(f"{name}/setting", level=_SETTING, protect_value=True)
    net.connect(change, setting, 0.033, range=(0.01, 0.06), change_deviation="0.5%")
    net.connect(setting, change, -6.0, range=(-10.0, -3.0), change_deviation="50%")
    net.protect([net.connect(setting, setting, 1.0), net.connect(setting, motor, 0.25)])
    _seal(net, name)


def _seal(net: Network, name: str) -> None:
    net.protect(name, "neurons", "synapses", "existence", "bias_existence")
