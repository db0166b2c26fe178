"""Applying a mask to the surroundings of an edit alone, so that large networks build quickly."""

from collections.abc import Callable, Iterable

from icone.errors import IconeError
from icone.network.diff import diff
from icone.network.elements import TOP, Element
from icone.network.genome import Edits, Genome
from icone.network.index import watched
from icone.network.resolver import region, repair, watching

WORTHWHILE_FROM = 200
"""Neurons. A smaller network is resolved whole just as quickly."""
LARGEST_SHARE = 0.25
_ACTIVE = {"repair", "declare", "symmetry"}


def edit_nearby(net: Genome, ids: Iterable[int], edit: Callable[[Genome], object]) -> bool:
    """Make an edit at `ids` and apply the mask, both on an excerpt of the network.

    False, with nothing changed, if the effects reach beyond the excerpt or end in an error.
    """
    if len(net.neurons) < WORTHWHILE_FROM or net.edits.everything:
        return False
    seeds = [*ids, *net.edits.elements, *net.edits.values]
    near = _watching(net, region(net, seeds))
    if (elements := _excerpt(net, near, seeds)) is None:
        return False
    before = Genome(elements)
    before.tags, before.defaults, before.next_id = net.tags, net.defaults, net.next_id
    before.edits = net.edits
    part = before.copy()
    try:
        edit(part)
        repair(part)
    except IconeError:
        return False
    change = diff(before, part)
    changed = [*change.values, *change.removed, *(element.id for element in change.elements)]
    reached = region(before, changed) | region(part, changed)
    if changed and not near.issuperset(_watching(net, reached)):
        return False
    for id in change.removed:
        net.discard(id)
    for element in change.elements:
        net.put(element)
    for id, value in change.values.items():
        net.set_value(id, value)
    net.next_id, net.edits = part.next_id, Edits(unchecked=True)
    return True


def _watching(net: Genome, places: set[int]) -> set[int]:
    """Only the constraints that can change the network."""
    found = (net.constraints[id] for id in watching(net, places))
    return {each.id for each in found if not _ACTIVE.isdisjoint(each.constraint.overrides)}


def _excerpt(net: Genome, near: set[int], seeds: list[int]) -> list[Element] | None:
    """These constraints and seeds with all that they cover, its synapses and what holds it."""
    inside = {*seeds}
    for attachment in (net.constraints[id] for id in near):
        if not attachment.constraint.local:
            return None
        inside.update(watched(attachment))
        for holder in watched(attachment):
            piecewise = attachment.constraint.piecewise and holder in net.index.groups.get(TOP, ())
            if (holder in net.modules or holder in net.groups) and not piecewise:
                inside.update(net.members(holder), net.submodules(holder))
        if len(inside) > LARGEST_SHARE * len(net.neurons):
            return None
    queue = list(inside)
    for id in queue:
        linked = {*net.incoming(id).values(), *net.outgoing(id).values()}
        if id in net.synapses and net.synapses[id].target in net.synapses:
            linked.add(net.synapses[id].target)
        queue += linked - inside
        inside |= linked
    return [element for id in region(net, inside) if (element := net.get(id))]
