"""Counting the synapses that mutation could add, where they need not be tried one by one."""

from collections import Counter, defaultdict

from icone.constraints import BiasRange, NeuronCount, WeightRange
from icone.network import Network
from icone.network.inheritance import effective_tags, slot_tags, tags_in_use
from icone.network.permission import frame_allows
from icone.network.visibility import visibility

_INDIFFERENT = BiasRange, NeuronCount, WeightRange
_READ = "no_incoming", "no_outgoing", "hidden", "accepts", "feeds", "kinds", "synapse_insertion"


def count_open_slots(net: Network) -> tuple[int, int] | None:
    """All of them, and those whose weights would be free. None if one can depend on another."""
    indifferent = all(type(each.constraint) in _INDIFFERENT for each in net.constraints.values())
    if not indifferent or {"max_incoming", "max_outgoing"}.intersection(tags_in_use(net)):
        return None
    rooms, alike, slots, free = visibility(net), _alike(net), 0, 0
    first = {id: members[0] for members in alike.values() for id in members}
    senders = {room: {first[id] for id in ids} for room, ids in rooms.senders.items()}
    for target, targets in alike.items():
        taken = Counter(first[source] for end in targets for source in net.incoming(end))
        for source in set().union(*(senders.get(room, ()) for room in rooms.receives_in[target])):
            if frame_allows(net, source, target):
                count = len(alike[source]) * len(targets) - taken[source]
                slots += count
                free += count * ("protect_value" not in slot_tags(net, source, target))
    return slots, free


def _alike(net: Network) -> dict[int, list[int]]:
    """The neurons that the mask cannot tell apart, each set under its first."""
    found = defaultdict(list)
    for id, neuron in net.neurons.items():
        tags = effective_tags(net, id)
        place = neuron.role, neuron.input_depth, neuron.output_depth, *net.holders(id)
        found[place, repr([tags.get(name) for name in _READ]) if tags else ""].append(id)
    return {members[0]: members for members in found.values()}
