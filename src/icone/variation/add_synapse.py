"""The operator that adds synapses."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from icone.network import may_connect
from icone.network.elements import Slot
from icone.network.families import families
from icone.network.genome import Genome
from icone.network.inheritance import effective_tags
from icone.network.permission import first_verdict, likely_sources
from icone.network.tag_table import overridden
from icone.network.visibility import visibility
from icone.variation.hints import hinted_slots
from icone.variation.operator import Attempts, Mutation, Probability

DRAWS_BEFORE_LISTING = 200
FAIR_SAMPLE, LARGEST_SAMPLE = 8, 40


class AddSynapse(Attempts):
    """Connects new neurons, follows the hints of constraints, then adds synapses at random."""

    initial_probability: Probability = 0.1
    """The probability of each possible synapse of a new neuron."""

    def apply(self, mutation: Mutation) -> None:
        net = mutation.net
        tagged, added = net.derived_from_frame(_new_neurons), mutation.new_neurons
        mutation.new_neurons = {}
        for neuron, share in (tagged | added).items():
            if neuron in net.neurons:
                self._connect_new(mutation, neuron, share)
        if tagged:
            _untag(net, tagged)
        for hint in mutation.hints:
            for slot in hinted_slots(mutation, hint):
                mutation.connect(*slot)
        for _ in mutation.chances(self.tries, self.probability):
            self.edit(mutation)

    def edit(self, mutation: Mutation) -> None:
        if slot := _draw(mutation):
            mutation.connect(*slot)

    def _connect_new(self, mutation: Mutation, neuron: int, share: float) -> None:
        net, random, rooms = mutation.net, mutation.random, visibility(mutation.net)
        slots = [(source, neuron) for source in rooms.sources(neuron)]
        slots += [(neuron, target) for target in rooms.targets(neuron) if target != neuron]
        chances = math.ceil(share * len(slots))
        ceiling = net.derived_from_frame(_likelihood_ceiling)
        count = random.binomial(chances, self.initial_probability)
        for place in random.permutation(len(slots))[:count]:
            likelihood = first_verdict(net, *slots[place])
            if not isinstance(likelihood, str) and random.random() * ceiling < likelihood:
                mutation.connect(*slots[place])


def open_slots(net: Genome) -> Iterator[tuple[Slot, float]]:
    """Each free slot that may be connected now, with its likelihood."""
    related = families(net)
    for target in net.neurons:
        for source in likely_sources(net, target):
            if related.of(net, (source, target)).head == (source, target):
                likelihood = may_connect(net, source, target)
                if not isinstance(likelihood, str):
                    yield (source, target), likelihood


def _draw(mutation: Mutation) -> Slot | None:
    """A free slot at random. Listing them all is the last resort: it grows with the square."""
    net, rooms, related = mutation.net, visibility(mutation.net), families(mutation.net)
    if not rooms.rooms:
        return None
    ceiling = net.derived_from_frame(_likelihood_ceiling)
    unlucky: list[tuple[Slot, float]] = []
    for where, start, end, luck in mutation.random.random((DRAWS_BEFORE_LISTING, 4)).tolist():
        room = rooms.rooms[bisect_right(rooms.slots_up_to, where * rooms.slots_up_to[-1])]
        senders, receivers = rooms.senders[room], rooms.receivers[room]
        slot = senders[int(start * len(senders))], receivers[int(end * len(receivers))]
        if rooms.shared_room(*slot) != room:
            continue
        if not isinstance(likelihood := may_connect(net, *slot), str):
            # Any member stands for its family, so a large one needs more luck to count the same.
            likelihood /= len(related.of(net, slot).signs)
            if luck * ceiling < likelihood:
                return slot
            unlucky.append((slot, likelihood))
            if len(unlucky) == LARGEST_SAMPLE:
                break
    listed = unlucky if len(unlucky) >= FAIR_SAMPLE else list(open_slots(net))
    return mutation.weighted([slot for slot, _ in listed], [rate for _, rate in listed])


def _likelihood_ceiling(net: Genome) -> float:
    """No likelihood that `may_connect` gives is above this."""
    tags = [effective_tags(net, id) for id in net.neurons]
    ceiling: float = max([1.0, *(row[2] for row in net.tags.get("pathways", ()))])
    for name in "accepts", "feeds":
        ceiling *= max([1.0, *(value for each in tags for value in each.get(name, {}).values())])
    return ceiling * max([1.0, *(overridden(1.0, t.get("synapse_insertion")) for t in tags)]) ** 2


def _untag(net: Genome, neurons: Iterable[int]) -> None:
    before = net.frame
    for neuron in neurons:
        tags = net.neurons[neuron].tags
        net.edit(neuron, tags={name: tags[name] for name in tags if name != "new"})
    # Siblings all come to the same frame, which need be analysed only once.
    net.frame = before.derived.setdefault(_untag, net.frame)


def _new_neurons(net: Genome) -> dict[int, float]:
    return {id: neuron.tags["new"] for id, neuron in net.neurons.items() if "new" in neuron.tags}
