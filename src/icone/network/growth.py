"""Refusing a mask that would grow a network past its limits, before the growing is done."""

from collections.abc import Iterable

from icone.network.conflict import conflict
from icone.network.genome import Genome
from icone.network.limits import MAX_ADDED_TO_FILE, MAX_NEURONS, MAX_SYNAPSES


def limit_growth(net: Genome) -> None:
    """A saved network obeys its mask already, but a few clones of clones can ask for billions."""
    if net.from_file:
        net.last_id = net.next_id + sum(map(len, net.tables())) + MAX_ADDED_TO_FILE


def refuse_growth(
    net: Genome, causes: Iterable[int], *, neurons: int = 0, synapses: int = 0
) -> None:
    """Raise if the network, with so many elements more, is past a limit."""
    if len(net.neurons) + neurons > MAX_NEURONS:
        reason = f"the network would have more than {MAX_NEURONS:,} neurons"
    elif len(net.synapses) + synapses > MAX_SYNAPSES:
        reason = f"the network would have more than {MAX_SYNAPSES:,} synapses"
    elif net.from_file and net.resolving and net.next_id + neurons + synapses > net.last_id:
        reason = f"it would add more than {MAX_ADDED_TO_FILE:,} elements to what the file holds"
    else:
        return
    raise conflict(net, causes, reason)
