"""Giving a network every synapse and bias that its mask allows."""

from icone.network import MaskConflict, Network, may_connect, resolve
from icone.network.copying import copy_synapses
from icone.network.freedom import freedom
from icone.variation.add_synapse import open_slots
from icone.variation.mask_test import maximal_network
from icone.variation.modules import placeholders


def valid(net: Network) -> Network | None:
    """A resolved copy, or None if the network needs mutations before it can be evaluated."""
    try:
        resolve(net := net.copy())
    except MaskConflict:
        return None
    return None if placeholders(net) else net


def completed(net: Network) -> Network | None:
    """A valid copy in which all that is new is 0, or as near to 0 as its range allows."""
    full = maximal_network(net)
    for id in freedom(full).weights:
        if id not in net.synapses:
            full.set_value(id, 0.0)
    return valid(full) or _completed_singly(net)


def _completed_singly(start: Network) -> Network | None:
    """For a mask that allows each synapse, but not all at once."""
    if (net := valid(start)) is None:
        return None
    for slot, _ in list(open_slots(net)):
        if not isinstance(may_connect(net, *slot), str):
            grown = net.copy()
            grown.new_synapse(*slot, 0.0)
            copy_synapses(grown, [slot])
            net = valid(grown) or net
    for id in freedom(net).biases:
        if net.value(id) is None:
            grown = net.copy()
            grown.set_value(id, 0.0)
            net = valid(grown) or net
    return net
