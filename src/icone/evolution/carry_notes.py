"""What became of an evolved network under a new mask, in words."""

import math
from collections.abc import Iterator, Sequence

from icone.errors import listing
from icone.evolution.carrying import bias_label, namesakes
from icone.network import MaskViolation, Network, may_connect, resolve
from icone.network.freedom import freedom

NAMED_AT_MOST = 4


def kept_values(old: Network, new: Network) -> list[int]:
    """The weights and biases of the old network that have a place in the new one."""
    ids = namesakes(old, new)
    return [id for id in _values(old) if id in ids and new.value(ids[id]) is not None]


def carry_notes(old: Network, given: Network, new: Network) -> list[str]:
    """`new` is what `carried` made of the other two."""
    ids = namesakes(old, new)
    neurons, synapses = (len(table.keys() & ids.keys()) for table in (old.neurons, old.synapses))
    kept = f"{neurons} of {len(old.neurons)} neurons and {synapses} of {len(old.synapses)} synapses"
    cases: dict[tuple[str, str, str], list[str]] = {}
    for verb, kind, reason, name in _differences(old, given, new, ids):
        cases.setdefault((verb, kind, reason), []).append(name)
    notes = [f"Kept {kept}", *(_note(*case, names) for case, names in cases.items())]
    try:
        resolve(new.copy())
    except MaskViolation as violation:
        notes.append(f"Mutation has yet to meet {violation}")
    return notes


def _differences(
    old: Network, given: Network, new: Network, ids: dict[int, int]
) -> Iterator[tuple[str, str, str, str]]:
    places = namesakes(old, given)
    for id, neuron in old.neurons.items():
        if id not in ids:
            lacking = "the mask has no place" if neuron.role == "hidden" else "not in the task"
            yield "Dropped", "neuron", lacking, old.label(id)
    for id, (_, source, target, *_) in old.synapses.items():
        if id not in ids:
            reason: float | str = "an end is gone"
            if source in ids and target in ids:
                reason = may_connect(new, ids[source], ids[target])
            reason = reason if isinstance(reason, str) else "the master has none like it"
            yield "Dropped", "synapse", reason, old.label(id)
    for id in old.modules:
        if id not in ids and not ids.keys().isdisjoint(old.members(id)):
            yield "Dissolved", "module", "with any constraints, as the mask has none", old.label(id)
    for id in (id for id in (*old.neurons, *old.synapses) if id in ids):
        if (given_id := places.get(id)) and _models(given, given_id) != _models(new, ids[id]):
            yield "Kept", "evolved model", "in place of the experiment's", old.label(id)
    free = freedom(new)
    for id in _values(old):
        if id in ids and not _same(old.value(id), new.value(ids[id])):
            interval = free.intervals.get(free.classes.root(ids[id])[0])
            causes = free.causes(ids[id]) or (interval.causes if interval else ())
            by = listing(new.label(c) if c in new.constraints else "its tags" for c in causes[:1])
            name = old.label(id) if id in old.synapses else bias_label(old, id)
            # Without its owner, so that ten clones make one note.
            yield "Overrode", "value", f"by {by.partition(' on ')[0] or 'the mask'}", name
    known = set(ids.values())
    for kind, table in ("neuron", new.neurons), ("synapse", new.synapses):
        yield from (("Added", kind, "", new.label(id)) for id in table if id not in known)


def _models(net: Network, id: int) -> list[object]:
    return [getattr(net.element(id), name, None) for name in ("transfer", "activation", "model")]


def _values(net: Network) -> list[int]:
    return [id for id in (*net.synapses, *net.neurons) if net.value(id) is not None]


def _same(old: float | None, new: float | None) -> bool:
    return old is not None and new is not None and math.isclose(old, new, abs_tol=1e-9)


def _note(verb: str, kind: str, reason: str, names: Sequence[str]) -> str:
    count = f"{len(names)} {kind}{'s' * (len(names) > 1)}"
    return f"{verb} {count}{f' ({reason})' if reason else ''}: {listing(names, NAMED_AT_MOST)}"
