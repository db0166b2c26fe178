"""Finding the synapses that a violated constraint asks for."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from icone.network import Hint, Network, may_connect
from icone.network.elements import Slot
from icone.network.paths import steps_from
from icone.network.visibility import visibility
from icone.variation.operator import Mutation


class _Path(NamedTuple):
    neurons: tuple[int, ...]
    crossings: int = 0
    missing: tuple[Slot, ...] = ()


def hinted_slots(mutation: Mutation, hint: Hint) -> list[Slot]:
    """The synapses to add for a hint; none if the mask allows none."""
    net = mutation.net
    sources, targets = ([id for id in ids if id in net.neurons] for ids in hint[:2])
    if hint.path:
        return _missing_path(mutation, hint, _shuffled(mutation, sources), set(targets))
    for place in mutation.random.permutation(len(sources) * len(targets)):
        slot = sources[place // len(targets)], targets[place % len(targets)]
        if not _is_refused(net, slot):
            return [slot]
    return []


def _missing_path(mutation: Mutation, hint: Hint, starts: list[int], ends: set[int]) -> list[Slot]:
    """A random one of the smallest sets of new synapses that complete a path within the bounds."""
    net, rooms = mutation.net, visibility(mutation.net)
    queue, done = deque(_Path((start,)) for start in starts), set()
    while queue:
        neurons, crossings, missing = queue.popleft()
        here, sizes = neurons[-1], [(len(neurons) - 1, *hint.length), (crossings, *hint.crossings)]
        if any(most is not None and size > most for size, _, most in sizes):
            continue
        # Paths that differ only beyond what the bounds care about are as good as each other.
        state = (
            here,
            *(size if most is not None else min(size, least) for size, least, most in sizes),
        )
        # Asked only now, since most paths arrive where another has been.
        if state in done or (neurons[-2:] in missing[-1:] and _is_refused(net, neurons[-2:])):
            continue
        if here in ends and len(neurons) > 1:
            if all(size >= least for size, least, _ in sizes):
                return list(missing)
            continue
        done.add(state)
        present = [there for there, _ in steps_from(net, here)]
        for there in (*present, *_shuffled(mutation, rooms.targets(here))):
            if there in neurons:
                continue
            onward = (*neurons, there), crossings + (net.parent(here) != net.parent(there))
            if there in present:
                queue.appendleft(_Path(*onward, missing))
            else:
                queue.append(_Path(*onward, (*missing, (here, there))))
    return []


def _is_refused(net: Network, slot: Sequence[int]) -> bool:
    return isinstance(may_connect(net, *slot), str)


def _shuffled(mutation: Mutation, ids: list[int]) -> list[int]:
    return [ids[place] for place in mutation.random.permutation(len(ids))]
