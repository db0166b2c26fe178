"""How an individual differs from a parent."""

from typing import Any, Literal, NamedTuple

from icone.errors import IconeError
from icone.evolution.carrying import namesakes
from icone.formats import network_from_data
from icone.formats.element_data import write_element
from icone.network import Network
from icone.network.elements import Element, Neuron, Synapse
from icone.network.naming import Kind, kind_of
from icone.runs import database
from icone.runs.ancestry import newcomers, parents
from icone.runs.run import Run

_REFERENCES = {"id", "source", "target", "owner", "neurons", "modules", "weight", "bias"}


class Difference(NamedTuple):
    id: int
    """In the new network or, for what was removed, in the old one."""
    kind: Kind
    label: str
    how: Literal["added", "removed", "value", "changed"]
    before: Any
    """The weight or bias. For `changed`, the other fields that differ."""
    after: Any


def difference(run: Run, generation: int, number: int, *, mate: bool = False) -> list[Difference]:
    return differences(
        parent_network(run, generation, number, mate), run.network(generation, number)
    )


def differences(old: Network, new: Network) -> list[Difference]:
    """Elements are matched by name, since two lineages give one synapse different ids."""
    ids, found = namesakes(new, old), []
    for now in new.elements():
        which = now.id, kind_of(now), new.label(now.id)
        if now.id not in ids:
            found.append(Difference(*which, "added", None, _value(new, now)))
            continue
        was = old.element(ids[now.id])
        if _value(old, was) != _value(new, now):
            found.append(Difference(*which, "value", _value(old, was), _value(new, now)))
        first, second = write_element(was), write_element(now)
        if keys := [
            k for k in first | second if k not in _REFERENCES and first.get(k) != second.get(k)
        ]:
            sides = ({key: side.get(key) for key in keys} for side in (first, second))
            found.append(Difference(*which, "changed", *sides))
    kept = set(ids.values())
    return found + [
        Difference(was.id, kind_of(was), old.label(was.id), "removed", _value(old, was), None)
        for was in old.elements()
        if was.id not in kept
    ]


def parent_network(run: Run, generation: int, number: int, mate: bool = False) -> Network:
    """That of the first parent or the mate, which may be an initial or an inserted network."""
    if who := parents(run, generation := run.generation(generation), number)[mate]:
        return run.network(*who)
    place = run.individuals(generation)[number]["mate" if mate else "parent"]
    if place is None:
        raise IconeError(f"individual {generation}:{number} has no mate")
    with database.connect(run.folder) as db:
        given = newcomers(db, generation) if place < 0 else run.fact("experiment")["networks"]
    return network_from_data(given[-place - 1 if place < 0 else place]["network"])


def _value(net: Network, element: Element) -> float | None:
    return net.value(element.id) if isinstance(element, Neuron | Synapse) else None
