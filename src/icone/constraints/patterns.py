"""Connectivity patterns that the constraint builds and keeps whole (thesis 4.9)."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise, product, repeat, takewhile

from pydantic import Field, PositiveInt

from icone.constraints._selection import OnNeurons
from icone.network import Rules, Scope
from icone.network.elements import Slot
from icone.network.genome import Genome
from icone.network.growth import refuse_growth


class Pattern(OnNeurons):
    """Exactly the synapses that `slots` lists exist among the owner's neurons.

    The neurons are in a row: sensors and inputs, then the others, then outputs and motors.
    The pattern closes up when neurons come and go; its weights stay free.
    """

    weight: float = 0.5
    """The weight with which a synapse of the pattern starts."""

    def slots(self, row: Sequence[int]) -> Iterable[Slot]:
        raise NotImplementedError

    def count(self, neurons: int) -> int:
        """The fewest synapses among so many neurons, if none is a sensor."""
        return 0

    def repair(self, scope: Scope) -> None:
        present = [scope.net.synapses[id] for id in self.governed(scope)]
        receivers = sum(scope.net.neurons[id].role != "sensor" for id in self.neurons(scope))
        refuse_growth(scope.net, [scope.id], synapses=self.count(receivers) - len(present))
        wanted = self.wanted(scope)
        for synapse in present:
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
        return [slot for pair in pairwise(self._layers(row)) for slot in product(*pair)]

    def count(self, neurons: int) -> int:
        return sum(len(a) * len(b) for a, b in pairwise(self._layers(range(neurons))))

    def _layers(self, row: Sequence[int]) -> Iterator[Sequence[int]]:
        ends = accumulate(chain(self.sizes, repeat(self.sizes[-1])), initial=0)
        return takewhile(len, (row[start:end] for start, end in pairwise(ends)))


class FullyConnected(Pattern):
    """Each neuron feeds every other."""

    self_connections: bool = True
    """Whether each also feeds itself."""

    def slots(self, row: Sequence[int]) -> Iterable[Slot]:
        return [(a, b) for a, b in product(row, row) if a != b or self.self_connections]

    def count(self, neurons: int) -> int:
        return neurons * (neurons - (not self.self_connections))


def _stage(net: Genome, id: int) -> int:
    neuron = net.neurons[id]
    if neuron.role != "hidden":
        return -2 if neuron.role == "sensor" else 2
    return bool(neuron.output_depth) - bool(neuron.input_depth)
