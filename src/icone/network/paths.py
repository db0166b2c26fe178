"""Searching along a network's working synapses."""

from collections import deque
from collections.abc import Iterable

from icone.network.genome import Genome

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
        for there, id in _steps(net, here, backwards):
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


def _steps(net: Genome, neuron: int, backwards: bool) -> list[tuple[int, int]]:
    if backwards:
        steps = list(net.incoming(neuron).items())
        for _, id in steps:
            steps += net.incoming(id).items()
    else:
        steps = [(net.receiver(target), id) for target, id in net.outgoing(neuron).items()]
    synapses = net.synapses
    return [
        step
        for step in steps
        if synapses[step[1]].enabled and "hidden" not in synapses[step[1]].tags
    ]
