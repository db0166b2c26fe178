"""The difference between two networks: what workers send, and what a run stores."""

from typing import NamedTuple, TypeVar

from icone.network.elements import Defaults, Element, Tags
from icone.network.genome import Edits, Genome, same_but_for_value, sort_by_id
from icone.network.memo import Memo

AnyGenome = TypeVar("AnyGenome", bound=Genome)


class Diff(NamedTuple):
    values: dict[int, float | None]
    """New weights and biases of elements that are otherwise the same."""
    elements: list[Element]
    """Added or changed."""
    removed: list[int]
    next_id: int
    tags: Tags | None = None
    defaults: Defaults | None = None
    memos: tuple[Memo, Memo] | None = None
    """The caches of the new network, so that they serve its offspring."""


def diff(old: Genome, new: Genome) -> Diff:
    values: dict[int, float | None] = {}
    elements, removed = [], []
    same_structure = old.structure is new.structure
    for before, after in zip(old.tables(), new.tables(), strict=True):
        has_values = after is new.neurons or after is new.synapses
        if same_structure:
            # The same ids in the same order, so no look-up is needed.
            pairs = zip(before.values(), after.values(), strict=True) if has_values else ()
            values |= {now[0]: now[3] for was, now in pairs if was is not now and was[3] != now[3]}
            continue
        removed += [id for id in before if id not in after]
        for id, now in after.items():
            if (was := before.get(id)) is now or was == now:
                continue
            if has_values and was and same_but_for_value(was, now):
                values[id] = now[3]
            else:
                elements.append(now)
    tags = None if new.tags == old.tags else new.tags
    defaults = None if new.defaults == old.defaults else new.defaults
    memos = None if same_structure else new.share_caches()
    return Diff(values, elements, removed, new.next_id, tags, defaults, memos)


def patched(old: AnyGenome, change: Diff) -> AnyGenome:
    """The network from which `change` was taken. It counts as resolved."""
    net = old.copy()
    for id, value in change.values.items():
        net.set_value(id, value)
    for id in change.removed:
        del net.table(type(old.element(id)))[id]
    unordered = {}
    for element in change.elements:
        table = net.table(type(element))
        if element.id not in table and table and element.id < next(reversed(table)):
            unordered[type(element)] = table
        table[element.id] = element
    for table in unordered.values():
        sort_by_id(table)
    if change.elements or change.removed or change.tags is not None:
        net.structure, net.frame = change.memos or (Memo(), Memo())
    net.tags = net.tags if change.tags is None else change.tags
    net.defaults = change.defaults or net.defaults
    net.next_id = change.next_id
    net.edits = Edits()
    return net
