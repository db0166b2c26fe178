"""A neural field (thesis 4.14)."""

import math
from collections.abc import Collection, Sequence
from functools import partial
from typing import Annotated

from pydantic import Field

from icone.constraints.patterns import Pattern
from icone.errors import IconeError
from icone.network import Rules, Scope
from icone.network.constraint import Refers, bound
from icone.network.elements import Slot
from icone.network.naming import Ref
from icone.network.tag_table import Bounds

_PARAMETER_TAGS = dict.fromkeys(
    ["protect_existence", "protect_bias_existence", "no_incoming", "no_outgoing"], True
)


class NeuralField(Pattern):
    """The owner's neurons form a line in which near ones excite, and farther ones inhibit.

    Every weight follows from three evolvable values, the biases of three unconnected neurons
    that the constraint adds: `strength`, `excitation_radius` and `inhibition_radius`.
    Over the default ranges, neurons with `Sigmoid(steepness=10, shift=5)` hold a bump of three.
    """

    reach: int = Field(default=4, ge=1)
    """The greatest distance, in neurons, that a synapse spans."""
    closed: bool = False
    """Whether the line is a ring."""
    strength: Bounds = (2.5, 4.0)
    """The range of the height of the excitation. Like the radii, it starts in the middle."""
    excitation_radius: Bounds = (1.1, 1.3)
    """The range of the width of the excitation."""
    inhibition_radius: Bounds = (5.0, 8.0)
    """The range of the width of the inhibition."""
    inhibition: float = Field(default=0.5, gt=0, lt=1)
    """The height of the inhibition, as a share of the excitation's."""
    parameters: Annotated[tuple[Ref, ...], Refers(("neuron",))] = ()
    """The three neurons that hold the values. By default the constraint adds them."""

    def attach(self, scope: Scope) -> None:
        if min(self.excitation_radius[0], self.inhibition_radius[0]) <= 0:
            raise IconeError(f"{scope.label}: a radius must be above 0")
        if self.parameters:
            return
        added = [scope.add_neuron() for _ in self._ranges()]
        for id, (name, bounds) in zip(added, self._ranges().items(), strict=True):
            path = f"{scope.net.label(scope.owner)}/{name}"
            scope.net.edit(id, name=path, bias=sum(bounds) / 2, tags=_PARAMETER_TAGS)
        scope.update(parameters=tuple(added))

    def neurons(self, scope: Scope) -> Collection[int]:
        return dict.fromkeys(n for n in super().neurons(scope) if n not in self.parameters)

    def wanted(self, scope: Scope) -> Collection[Slot]:
        return self._distances(self._line(scope))

    def count(self, neurons: int) -> int:
        line = max(0, neurons - len(self.parameters))
        return line * min(line, self.reach + 1)

    def declare(self, scope: Scope, rules: Rules) -> None:
        super().declare(scope, rules)
        inputs = [bound(id) for id in self.parameters]
        if len(inputs) != len(self._ranges()):
            raise scope.conflict(f"its parameters must be three neurons, not {len(inputs)}")
        for id, bounds in zip(inputs, self._ranges().values(), strict=True):
            rules.limit(id, *bounds)
        for slot, distance in self._distances(self._line(scope)).items():
            if (synapse := scope.net.between(*slot)) is not None:
                shape = distance, self.inhibition
                rules.compute(synapse, inputs, partial(_mexican_hat, *shape), identity=shape)

    def _line(self, scope: Scope) -> list[int]:
        return [n for n in self.neurons(scope) if scope.net.neurons[n].role != "sensor"]

    def _distances(self, row: Sequence[int]) -> dict[Slot, int]:
        distances: dict[Slot, int] = {}
        for distance in range(min(self.reach, len(row)) + 1):
            for place, source in enumerate(row):
                for other in (place - distance, place + distance):
                    if self.closed or 0 <= other < len(row):
                        distances.setdefault((source, row[other % len(row)]), distance)
        return distances

    def _ranges(self) -> dict[str, tuple[float, float]]:
        names = "strength", "excitation_radius", "inhibition_radius"
        return {name: getattr(self, name) for name in names}


def _mexican_hat(
    distance: int, inhibition: float, strength: float, near: float, far: float
) -> float:
    def bell(radius: float) -> float:
        return math.exp(-(distance**2) / (2 * radius**2))

    return strength * (bell(near) - inhibition * bell(far))
