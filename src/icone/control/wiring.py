"""Which of a network's elements take part in a step, and in what way."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from icone.network.elements import Element, Neuron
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
        self.sources = [synapse.source for synapse in self.synapses]
        self.hidden = _hidden_neurons(net)
        self.incoming: dict[int, list[int]] = defaultdict(list)
        """Neuron or synapse → the synapses that act on it."""
        self._modelled = {net.receiver(id) for dynamic in dynamics for id in dynamic.synapses}
        self._watched = self._modelled.union(*(dynamic.neurons for dynamic in dynamics))
        hidden, incoming = self.hidden, self.incoming
        for place, synapse in enumerate(self.synapses):
            if (hidden and synapse.source in hidden) or (synapse.tags and _is_hidden(synapse)):
                continue
            # A disabled synapse on a synapse still counts, as a factor of 0.
            if synapse.enabled or synapse.target in net.synapses:
                incoming[synapse.target].append(place)
                if type(synapse.model) is not Weighted:
                    self._modelled.add(synapse.target)
                    if synapse.model.learns():
                        self._watched.add(net.receiver(synapse.target))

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
        sources, incoming, newest = self.sources, self.incoming, found
        higher_order = not incoming.keys().isdisjoint(self.net.synapses)
        while newest:
            places = list(chain.from_iterable(filter(None, map(incoming.get, newest))))
            newest = set(map(sources.__getitem__, places))
            if higher_order:
                newest.update(self.synapses[place].id for place in places)
            newest -= found
            found |= newest
        return found


def _is_hidden(element: Element) -> bool:
    return bool(element.tags.get("hidden"))


def _hidden_neurons(net: Genome) -> set[int]:
    hidden = {neuron.id for neuron in net.neurons.values() if neuron.tags and _is_hidden(neuron)}
    for id, container in (net.groups | net.modules).items():
        if _is_hidden(container):
            hidden.update(net.members(id))
    return hidden
