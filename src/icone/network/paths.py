"""Searching along a network's working synapses."""

from collections import deque
from collections.abc import Callable, Iterable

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
    queue, parent, steps = deque(trail), net.index.parent.get, _stepper(net, backwards)
    while queue:
        here = queue.popleft()
        so_far, home = trail[here][0], parent(here)
        for there, id in steps(here):
            cost = parent(there) != home if count_borders else 1
            distance = so_far + cost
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


def steps_from(net: Genome, neuron: int) -> list[tuple[int, int]]:
    """The neurons one working synapse away, each with that synapse."""
    return _stepper(net, False)(neuron)


def _stepper(net: Genome, backwards: bool) -> Callable[[int], list[tuple[int, int]]]:
    synapses, hides = net.synapses, "hidden" in tags_in_use(net)
    wiring = net.index.incoming if backwards else net.index.outgoing

    def steps(neuron: int) -> list[tuple[int, int]]:
        found, candidates = [], [*wiring[neuron].items()] if neuron in wiring else []
        for there, id in candidates:
            if id in wiring:
                candidates += wiring[id].items()  # Higher-order synapses that end on it.
            _, _, _, _, _, enabled, tags = synapses[id]
            if enabled and "hidden" not in (effective_tags(net, id) if hides else tags):
                found.append((net.receiver(there) if there in synapses else there, id))
        return found

    return steps
