"""Look-up tables over a network's structure, kept in step with each edit."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable
from operator import itemgetter
from typing import TypeVar

from icone.network.elements import TOP, Attachment, Element, Group, Module, Synapse

Key = TypeVar("Key")


class Index:
    """Who is wired to whom, and who belongs where."""

    __slots__ = (
        "_sorted_names",
        "attached",
        "groups",
        "incoming",
        "named",
        "outgoing",
        "parent",
        "watchers",
    )

    def __init__(self, elements: Iterable[Element] = ()) -> None:
        self.incoming: dict[int, dict[int, int]] = {}
        """Target → source → synapse."""
        self.outgoing: dict[int, dict[int, int]] = {}
        """Source → target → synapse."""
        self.parent: dict[int, int] = {}
        """Neuron or module → the module that holds it."""
        self.groups: dict[int, tuple[int, ...]] = {}
        """Neuron or module → the groups that list it. `TOP` → the groups that hold everything."""
        self.named: dict[str, tuple[int, ...]] = {}
        self.attached: dict[int, tuple[int, ...]] = {}
        """Module or group → the constraints that it owns."""
        self.watchers: dict[int, tuple[int, ...]] = {}
        """Element → the local constraints that an edit there can break. `TOP` → all others."""
        self._sorted_names: list[str] | None = None
        for element in elements:
            self.add(element)

    def copy(self) -> "Index":
        twin = Index()
        twin.incoming = {target: row.copy() for target, row in self.incoming.items()}
        twin.outgoing = {source: row.copy() for source, row in self.outgoing.items()}
        twin.parent = self.parent.copy()
        twin.groups = self.groups.copy()
        twin.named = self.named.copy()
        twin.attached = self.attached.copy()
        twin.watchers = self.watchers.copy()
        return twin

    def names_from(self, start: str) -> list[str]:
        """The names that begin so."""
        if self._sorted_names is None:
            self._sorted_names = sorted(self.named)
        names, beginning = self._sorted_names, itemgetter(slice(len(start)))
        found = names[bisect_left(names, start) : bisect_right(names, start, key=beginning)]
        # Those that have gone since are still listed.
        return [name for name in dict.fromkeys(found) if name in self.named]

    def add(self, element: Element) -> None:
        if isinstance(element, Synapse):
            self.incoming.setdefault(element.target, {})[element.source] = element.id
            self.outgoing.setdefault(element.source, {})[element.target] = element.id
            return
        if element.name:
            _enter(self.named, element.name, element.id)
            if self._sorted_names is not None:
                insort(self._sorted_names, element.name)
        if isinstance(element, Module):
            self.parent.update(dict.fromkeys(element.neurons + element.modules, element.id))
        elif isinstance(element, Group):
            for member in _listed(element):
                _enter(self.groups, member, element.id)
        elif isinstance(element, Attachment):
            _enter(self.attached, element.owner, element.id)
            for place in _watched(element):
                _enter(self.watchers, place, element.id)

    def replace(self, old: Element, new: Element) -> None:
        if isinstance(old, Module) and isinstance(new, Module) and old.name == new.name:
            # A module that only grows, one member at a time, need not be entered anew.
            was, now = old.neurons + old.modules, new.neurons + new.modules
            if now[: len(was)] == was:
                self.parent.update(dict.fromkeys(now[len(was) :], new.id))
                return
        elif isinstance(old, Attachment) and isinstance(new, Attachment):
            same_places = old.owner == new.owner and _watched(old) == _watched(new)
            if same_places and old.name == new.name:
                return
        self.discard(old)
        self.add(new)

    def discard(self, element: Element) -> None:
        if isinstance(element, Synapse):
            del self.incoming[element.target][element.source]
            del self.outgoing[element.source][element.target]
            return
        if element.name:
            _strike(self.named, element.name, element.id)
        if isinstance(element, Module):
            for member in element.neurons + element.modules:
                if self.parent.get(member) == element.id:
                    del self.parent[member]
        elif isinstance(element, Group):
            for member in _listed(element):
                _strike(self.groups, member, element.id)
        elif isinstance(element, Attachment):
            _strike(self.attached, element.owner, element.id)
            for place in _watched(element):
                _strike(self.watchers, place, element.id)


def watched(attachment: Attachment) -> list[int]:
    """The elements at and in which an edit can break a local constraint."""
    return [attachment.id, attachment.owner, *attachment.constraint.needed()]


def _watched(attachment: Attachment) -> Iterable[int]:
    return set(watched(attachment)) if attachment.constraint.local else (TOP,)


def _listed(group: Group) -> tuple[int, ...]:
    return (TOP,) if group.everything else group.neurons + group.modules


def _enter(table: dict[Key, tuple[int, ...]], key: Key, id: int) -> None:
    table[key] = tuple(sorted((*table[key], id))) if key in table else (id,)


def _strike(table: dict[Key, tuple[int, ...]], key: Key, id: int) -> None:
    if rest := tuple(other for other in table.pop(key, ()) if other != id):
        table[key] = rest
