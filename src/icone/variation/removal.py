"""The operators that remove neurons, synapses and biases."""

import math

from icone.network import Network, may_remove
from icone.network.families import families
from icone.network.inheritance import effective_tags
from icone.network.masked_edits import free_member
from icone.network.permission import may_remove_bias
from icone.network.tag_table import overridden
from icone.variation.operator import Attempts, Mutation


class RemoveNeuron(Attempts):
    """Removes a hidden neuron with its synapses."""

    def edit(self, mutation: Mutation) -> None:
        net = mutation.net
        if id := mutation.pick([id for id in net.neurons if may_remove(net, id)], "neuron_removal"):
            net.delete(id)


class RemoveSynapse(Attempts):
    """Removes a synapse. It also follows the hints of constraints."""

    def apply(self, mutation: Mutation) -> None:
        net = mutation.net
        for hint in mutation.hints:
            # Skipped if an earlier removal has dealt with it.
            if hint.remove and all(id in net.synapses for id in hint.remove):
                _remove_one(mutation, [free_member(net, id) for id in hint.remove])
                mutation.apply_mask()
        super().apply(mutation)

    def edit(self, mutation: Mutation) -> None:
        _remove_one(mutation, list(mutation.net.synapses))


class RemoveBias(Attempts):
    """Takes a neuron's bias away."""

    def edit(self, mutation: Mutation) -> None:
        net, free = mutation.net, mutation.free
        removable = [id for id in free.biases if may_remove_bias(net, id)]
        if id := mutation.pick(removable):
            net.set_value(id, None)


def _remove_one(mutation: Mutation, synapses: list[int]) -> None:
    net, related = mutation.net, families(mutation.net)
    rates = {id: _removal_rate(net, id) for id in synapses if related.is_free(net, id)}
    # Asking whether one may go is the costly part, so only those drawn are asked.
    while id := mutation.weighted(list(rates), list(rates.values())):
        if may_remove(net, id):
            return net.delete(id)
        del rates[id]
    return None


def _removal_rate(net: Network, id: int) -> float:
    """The synapse's own rate, or else those of the neurons at its ends."""
    synapse = net.synapses[id]
    ends = dict.fromkeys([synapse.source, net.receiver(synapse.target)])
    tagged = [id] if "synapse_removal" in effective_tags(net, id) else ends
    return math.prod(overridden(1.0, effective_tags(net, e).get("synapse_removal")) for e in tagged)
