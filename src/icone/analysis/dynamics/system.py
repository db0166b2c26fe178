"""What is studied: a network or a part of it, with given inputs and a start."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from icone.errors import IconeError, unknown
from icone.network import Network
from icone.network.models import Floats
from icone.network.naming import Ref, Refs, select

MOST_NUMBERS = 50_000_000
"""In one result."""


@dataclass(frozen=True)
class System:
    """A network without its robot. Each tool also takes a bare network, for the defaults."""

    net: Network
    module: Refs | None = None
    """Modules, groups or neurons. They run alone, with nothing arriving from the rest."""
    inputs: Mapping[Ref, ArrayLike] = field(default_factory=dict)
    """Sensor → its reading, or a sequence of readings that repeats. The others read 0."""
    start: Mapping[Ref, float] = field(default_factory=dict)
    """Neuron → its first output. The others start near their usual one; see `Bench.restart`."""
    masked: bool = True
    """A swept value takes its copies and formulas along. Without, it changes alone."""
    seed: int = 0

    @classmethod
    def of(cls, given: "System | Network") -> "System":
        if not isinstance(given, System | Network):
            raise IconeError(f"give a network or a System, not {type(given).__name__}")
        return given if isinstance(given, System) else cls(given)

    @cached_property
    def neurons(self) -> list[int]:
        net, found = self.net, set()
        if self.module is None:
            return list(net.neurons)
        for id in select(net, self.module, ["module", "group", "neuron"]):
            found.update([id] if id in net.neurons else net.members(id))
        return sorted(found)

    @cached_property
    def sensors(self) -> list[int]:
        """Those of the whole network."""
        return [neuron.id for neuron in self.net.neurons.values() if neuron.role == "sensor"]

    def neuron(self, ref: Ref) -> int:
        id = self.net.neuron(ref).id
        if id not in self.neurons:
            names = map(self.net.label, self.neurons)
            raise unknown("neuron of the module", self.net.label(id), names)
        return id

    def telling(self) -> list[int]:
        """The neurons, beginning with those likeliest to show something: outputs with inputs."""
        net, inside = self.net, set(self.neurons)
        if not inside:
            raise IconeError("there are no neurons to study")

        def dullness(id: int) -> tuple[bool, bool, bool]:
            neuron = net.neurons[id]
            is_output = neuron.role == "motor" or neuron.output_depth > 0
            return inside.isdisjoint(net.incoming(id)), neuron.role == "sensor", not is_output

        return sorted(self.neurons, key=dullness)

    def shown(self, ref: Ref | None) -> int:
        return self.telling()[0] if ref is None else self.neuron(ref)

    def isolated(self, net: Network) -> Network:
        """A copy of the network, or of an edited one, in which the rest has no effect."""
        part = net.copy()
        for id in net.neurons.keys() - set(self.neurons):
            part.edit(id, tags={**net.neurons[id].tags, "hidden": True})
        return part

    def readings(self) -> Floats:
        """[steps, sensors]"""
        sensors = self.sensors
        columns: dict[int, Floats] = {}
        for ref, given in self.inputs.items():
            id, values = self.neuron(ref), np.ravel(np.asarray(given, float))
            if id not in sensors:
                valid = [self.net.label(other) for other in sensors if other in self.neurons]
                raise unknown("sensor", self.net.label(id), valid)
            if not (len(values) and (np.abs(values) <= 1).all()):
                raise IconeError(f"the readings of {self.net.label(id)} must be from -1 to 1")
            columns[id] = values
        if len(lengths := sorted({len(values) for values in columns.values()} - {1})) > 1:
            raise IconeError(f"sequences of readings must be equally long, not {lengths}")
        readings = np.zeros((max(lengths, default=1), len(sensors)))
        for id, values in columns.items():
            readings[:, sensors.index(id)] = values
        return readings


def check_counts(least: int = 1, **counts: int) -> None:
    for name, count in counts.items():
        if not isinstance(count, int | np.integer) or not least <= count <= MOST_NUMBERS:
            valid = f"a whole number from {least} to {MOST_NUMBERS:,}"
            raise IconeError(f"{name} cannot be {count!r}: it should be {valid}")


def room(*shape: int) -> Floats:
    """An array for results."""
    if (size := np.prod(shape, dtype=float)) > MOST_NUMBERS:
        raise IconeError(
            f"the result would hold {size:,.0f} numbers, and {MOST_NUMBERS:,} is the most; "
            "ask for fewer values or steps"
        )
    return np.empty(shape)
