"""Keeping each family of synapses complete and alike."""

import struct
import zlib
from collections.abc import Iterable

from icone.network.elements import Slot, Synapse
from icone.network.families import Family, families
from icone.network.genome import Genome
from icone.network.growth import refuse_growth
from icone.network.tags import cloned_tags


def copy_synapses(net: Genome, slots: Iterable[Slot]) -> list[int]:
    """Bring the families of these slots in line with their heads. Returns who had to edit."""
    related, editors = families(net), []
    done: set[Slot] = set()
    for slot in slots:
        if slot in done or slot[0] not in net.neurons or not net.get(slot[1]):
            continue
        family = related.of(net, slot)
        done.update(family.signs)
        if family.bonds:
            edited = len(net.edits.slots)
            _complete(net, family)
            if len(net.edits.slots) > edited:
                editors += [bond.constraint for bond in family.bonds]
    return editors


def _complete(net: Genome, family: Family) -> None:
    head = net.between(*family.head)
    if head is None:
        for slot in family.signs:
            if (id := net.between(*slot)) is not None:
                net.delete(id)
        return
    original = net.synapses[head]
    synapses, incoming = net.synapses, net.index.incoming
    if missing := [slot for slot in family.signs if slot[0] not in incoming.get(slot[1], ())]:
        refuse_growth(net, [bond.constraint for bond in family.bonds], synapses=len(missing))
        either_sign = {bond.copy for bond in family.bonds if bond.likeness == "any_sign"}
        # What sits on the original is due on the copies too.
        on_head = {(source, head): None for source in net.incoming(head)}
        for slot in missing:
            net.put(_new_copy(net, original, slot, family.signs[slot], slot in either_sign))
            net.edits.slots |= on_head
        incoming = net.index.incoming
    for (source, target), (start, end) in family.alike.items():
        copy, master = synapses[incoming[target][source]], synapses[incoming[end][start]]
        if copy[4:] == master[4:] and not master.tags:
            continue
        tags = cloned_tags(master.tags, copy.tags)
        if copy[4:] != (master.model, master.enabled, tags):
            net.put(copy._replace(model=master.model, enabled=master.enabled, tags=tags))


def _new_copy(
    net: Genome, original: Synapse, slot: Slot, sign: float, either_sign: bool
) -> Synapse:
    tags = cloned_tags(original.tags, {})
    # As good as random, yet resolving stays a pure function of the network.
    if either_sign and zlib.crc32(struct.pack("<dqq", original.weight, *slot)) & 1:
        tags = {**tags, "negated": True}
    weight = sign * original.weight
    return Synapse(net.new_id(), *slot, weight, original.model, original.enabled, tags)
