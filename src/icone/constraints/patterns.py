"""Connectivity patterns that the constraint builds and keeps whole (thesis 4.9)."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice, pairwise, product, repeat

from pydantic import Field, PositiveInt

from icone.constraints._selection import OnNeurons
from icone.network import Rules, Scope
from icone.network.elements import Slot
from icone.network.genome import Genome


class Pattern(OnNeurons):
    """Exactly the synapses that `slots` lists exist among the owner's neurons.

    The neurons are in a row: sensors and inputs, then the others, then outputs and motors.
    The pattern closes up when neurons come and go; its weights stay free.
    """

    weight: float = 0.5
    """The weight with which a synapse of the pattern starts."""

    def slots(self, row: Sequence[int]) -> Iterable[Slot]:
        raise NotImplementedError

    def repair(self, scope: Scope) -> None:
        wanted = self.wanted(scope)
        for synapse in [scope.net.synapses[id] for id in self.governed(scope)]:
            if (synapse.source, synapse.target) not in wanted:
                scope.remove(synapse.id)
        for source, target in wanted:
            scope.connect(source, target, self.weight)

    def declare(self, scope: Scope, rules: Rules) -> None:
        for synapse in self.governed(scope):
            rules.hold(synapse)

    def permits(self, scope: Scope, source: int, target: int) -> bool:
        inside = self.neurons(scope)
        return source not in inside or target not in inside

    def governed(self, scope: Scope) -> list[int]:
        return self.internal_synapses(scope)

    def wanted(self, scope: Scope) -> Collection[Slot]:
        net = scope.net
        row = sorted(self.neurons(scope), key=lambda id: _stage(net, id))
        return dict.fromkeys(s for s in self.slots(row) if net.neurons[s[1]].role != "sensor")


class Chain(Pattern):
    """Each neuron feeds the next."""

    self_connections: bool = False
    """Whether each also feeds itself."""

    def slots(self, row: Sequence[int]) -> Iterable[Slot]:
        return [*pairwise(row), *((id, id) for id in row if self.self_connections)]


class Layers(Pattern):
    """The neurons form layers, and each layer feeds all of the next."""

    sizes: tuple[PositiveInt, ...] = Field(min_length=1, kw_only=False)
    """The neurons in each layer. Further neurons form more layers of the last size."""

    def slots(self, row: Sequence[int]) -> Iterable[Slot]:
        neurons, sizes, layers = iter(row), chain(self.sizes, repeat(self.sizes[-1])), []
        while layer := list(islice(neurons, next(sizes))):
            layers.append(layer)
        return [slot for first, second in pairwise(layers) for slot in product(first, second)]


class FullyConnected(Pattern):
    """Each neuron feeds every other."""

    self_connections: bool = True
    """Whether each also feeds itself."""

    def slots(self, row: Sequence[int]) -> Iterable[Slot]:
        return [(a, b) for a, b in product(row, row) if a != b or self.self_connections]


def _stage(net: Genome, id: int) -> int:
    neuron = net.neurons[id]
    if neuron.role != "hidden":
        return -2 if neuron.role == "sensor" else 2
    return bool(neuron.output_depth) - bool(neuron.input_depth)
