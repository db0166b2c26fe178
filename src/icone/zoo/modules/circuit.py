"""The shorthand in which the built-in modules are written."""

from typing import Any

from icone.constraints import Equations
from icone.network import Network
from icone.network.models import Ramp


class Circuit:
    """A module in the making. Names are local to it, and a value may be a number or a formula.

    Neurons are linear between -1 and 1 unless told otherwise. Each sees this step's outputs
    of the earlier stages, and the previous step's of all others.
    """

    def __init__(self, name: str, family: str) -> None:
        self.name = name
        self.net = Network()
        self.net.add_module(name, types=(name, family), compatible=name)
        self._stages: dict[int, int] = {}
        self._synapses: list[int] = []

    def neuron(self, name: str, stage: int, bias: float | str | None = None, **fields: Any) -> int:
        fields = {"transfer": Ramp(), **_value("bias", bias), **fields}
        id = self.net.add_neuron(self.path(name), **fields)
        self._stages[id] = stage
        return id

    def input(self, name: str, **fields: Any) -> int:
        return self.neuron(name, 0, input_depth=1, **fields)

    def output(self, name: str, stage: int = 1, **fields: Any) -> int:
        return self.neuron(name, stage, output_depth=1, **fields)

    def connect(self, source: str, target: str | int, weight: float | str, **fields: Any) -> int:
        end = self.path(target) if isinstance(target, str) else target
        id = self.net.connect(self.path(source), end, **_value("weight", weight), **fields)
        self._synapses.append(id)
        return id

    def parameter(self, name: str, start: float, low: float, high: float) -> None:
        """A variable for the formulas: the evolving bias of an unconnected neuron."""
        self.net.add_neuron(self.path(name), bias=start, variable=name)
        self.evolve(name, low, high)

    def evolve(self, name: str, low: float, high: float) -> None:
        """Fit mutation to the range of a free bias or weight (`"a->b"`)."""
        (id,) = self.net.find(self.path(name))
        start = "init_bias_range" if id in self.net.neurons else "init_weight_range"
        self.net.set(id, min=low, max=high, change_deviation=(high - low) / 10)
        self.net.set(id, range=(low, high), **{start: (low, high)})

    def path(self, name: str) -> str:
        return "->".join(f"{self.name}/{end}" for end in name.split("->"))

    def sealed(self) -> Network:
        """The library module, in which mutation can change nothing but the parameters."""
        net = self.net
        # Below level 0, so that a signal passes from a sensor through to a motor in one step.
        after_last = max(self._stages.values()) + 1
        for id, stage in self._stages.items():
            net.set(id, level=stage - after_last)
        if any("variable" in neuron.tags for neuron in net.neurons.values()):
            net.constrain(self.name, Equations())
        net.protect([*self._stages, *self._synapses], "value")
        net.protect(self.name, "neurons", "synapses", "existence", "bias_existence")
        net.protect(self.name, "transfer", "activation", "model")
        return net.as_module(self.name, self.name)


def _value(field: str, value: float | str | None) -> dict[str, Any]:
    return {field: 0.0, "equation": value} if isinstance(value, str) else {field: value}
