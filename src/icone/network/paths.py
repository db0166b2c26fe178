"""Searching along a network's working synapses."""

from collections import deque
from collections.abc import Iterable

from icone.network.genome import Genome
from icone.network.inheritance import effective_tags, tags_in_use

Trail = dict[int, tuple[int, int | None]]
"""Neuron → its distance, and the last synapse of a shortest path to it."""


def search(
    net: Genome,
    starts: Iterable[int],
    *,
    count_borders: bool = False,
    backwards: bool = False,
    below: float = float("inf"),
) -> Trail:
    """Shortest distances from `starts`, in synapses or in synapses that cross a module border.

    Only distances `below` the limit are found.
    """
    trail: Trail = dict.fromkeys(starts, (0, None)) if below > 0 else {}
    queue, parent = deque(trail), net.index.parent
    while queue:
        here = queue.popleft()
        for there, id in steps_from(net, here, backwards=backwards):
            cost = parent.get(here) != parent.get(there) if count_borders else 1
            distance = trail[here][0] + cost
            if distance < (trail[there][0] if there in trail else below):
                trail[there] = distance, id
                (queue.append if cost else queue.appendleft)(there)
    return trail


def path_to(net: Genome, trail: Trail, neuron: int) -> list[int]:
    """The synapses by which a forward search reached a neuron, the last first."""
    path = []
    while (id := trail[neuron][1]) is not None:
        path.append(id)
        neuron = net.synapses[id].source
    return path


def steps_from(net: Genome, neuron: int, *, backwards: bool = False) -> list[tuple[int, int]]:
    """The neurons one working synapse away, each with that synapse."""
    if backwards:
        steps = list(net.incoming(neuron).items())
        for _, id in steps:
            steps += net.incoming(id).items()
    else:
        steps = [(net.receiver(target), id) for target, id in net.outgoing(neuron).items()]
    synapses, hides = net.synapses, "hidden" in tags_in_use(net)
    return [
        (there, id)
        for there, id in steps
        if synapses[id].enabled
        and "hidden" not in (effective_tags(net, id) if hides else synapses[id].tags)
    ]
