"""Which of a network's elements take part in a step, and in what way."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from icone.network.elements import Neuron
from icone.network.genome import Genome
from icone.network.models import Additive, Dynamic, Tanh, Weighted


class Kind(NamedTuple):
    """What the neurons that are updated together have in common."""

    level: int
    span: int
    summed: bool
    """They are additive and all their synapses are plain, so the kernel sums them itself."""
    tanh: bool


class Wiring:
    """Synapses are referred to by their place in the network's table."""

    def __init__(self, net: Genome, dynamics: Sequence[Dynamic]) -> None:
        self.net = net
        self.synapses = list(net.synapses.values())
        self.hidden = _hidden_neurons(net)
        self.incoming: dict[int, list[int]] = defaultdict(list)
        """Neuron or synapse → the synapses that act on it."""
        self._modelled = {net.receiver(id) for dynamic in dynamics for id in dynamic.synapses}
        self._watched = self._modelled.union(*(dynamic.neurons for dynamic in dynamics))
        hidden, incoming = self.hidden, self.incoming
        for place, (_, source, target, _, model, enabled, tags) in enumerate(self.synapses):
            if source in hidden or (tags and tags.get("hidden")):
                continue
            # A disabled synapse on a synapse still counts, as a factor of 0.
            if enabled or target in net.synapses:
                incoming[target].append(place)
                if type(model) is not Weighted:
                    self._modelled.add(target)
                    if model.learns():
                        self._watched.add(net.receiver(target))

    def kinds(self, prune: bool) -> dict[Kind, list[Neuron]]:
        """The neurons that a step updates, by kind."""
        neurons = [n for n in self.net.neurons.values() if n.role != "sensor"]
        if self.hidden:
            neurons = [neuron for neuron in neurons if neuron.id not in self.hidden]
        if prune:
            needed = self._upstream(neurons)
            neurons = [neuron for neuron in neurons if neuron.id in needed]
        kinds = defaultdict(list)
        for neuron in neurons:
            tags = neuron.tags
            summed = type(neuron.activation) is Additive and neuron.id not in self._modelled
            level, span = (tags.get("level", 0), tags.get("level_span", 1)) if tags else (0, 1)
            kinds[level, span, summed, type(neuron.transfer) is Tanh].append(neuron)
        return {Kind(*kind): members for kind, members in kinds.items()}

    def _upstream(self, neurons: Iterable[Neuron]) -> set[int]:
        """All that a motor or a learnt weight depends on."""
        found = self._watched | {
            neuron.id for neuron in neurons if neuron.role == "motor" or neuron.activation.regulates
        }
        synapses, incoming, newest = self.synapses, self.incoming, found
        higher_order = not incoming.keys().isdisjoint(self.net.synapses)
        while newest:
            places = [place for id in newest for place in incoming.get(id, ())]
            newest = {synapses[place].source for place in places}
            if higher_order:
                newest.update(synapses[place].id for place in places)
            newest -= found
            found |= newest
        return found


def _hidden_neurons(net: Genome) -> set[int]:
    hidden = {n.id for n in net.neurons.values() if n.tags and n.tags.get("hidden")}
    for container in chain(net.groups.values(), net.modules.values()):
        if container.tags.get("hidden"):  # type: ignore[attr-defined]
            hidden.update(net.members(container.id))  # type: ignore[attr-defined]
    return hidden
