"""Look-up tables over a network's structure, kept in step with each edit."""

from collections.abc import Iterable

from icone.network.elements import Element, Group, Module, Synapse


class Index:
    """Who is wired to whom, and who belongs where."""

    __slots__ = ("groups", "incoming", "outgoing", "parent")

    def __init__(self, elements: Iterable[Element] = ()) -> None:
        self.incoming: dict[int, dict[int, int]] = {}
        """Target → source → synapse."""
        self.outgoing: dict[int, dict[int, int]] = {}
        """Source → target → synapse."""
        self.parent: dict[int, int] = {}
        """Neuron or module → the module that holds it."""
        self.groups: dict[int, tuple[int, ...]] = {}
        """Neuron or module → the groups that list it."""
        for element in elements:
            self.add(element)

    def copy(self) -> "Index":
        twin = Index()
        twin.incoming = {target: row.copy() for target, row in self.incoming.items()}
        twin.outgoing = {source: row.copy() for source, row in self.outgoing.items()}
        twin.parent = self.parent.copy()
        twin.groups = self.groups.copy()
        return twin

    def add(self, element: Element) -> None:
        if isinstance(element, Synapse):
            self.incoming.setdefault(element.target, {})[element.source] = element.id
            self.outgoing.setdefault(element.source, {})[element.target] = element.id
        elif isinstance(element, Module):
            self.parent.update(dict.fromkeys(element.neurons + element.modules, element.id))
        elif isinstance(element, Group):
            for member in element.neurons + element.modules:
                self.groups[member] = tuple(sorted((*self.groups.get(member, ()), element.id)))

    def discard(self, element: Element) -> None:
        if isinstance(element, Synapse):
            del self.incoming[element.target][element.source]
            del self.outgoing[element.source][element.target]
        elif isinstance(element, Module):
            for member in element.neurons + element.modules:
                if self.parent.get(member) == element.id:
                    del self.parent[member]
        elif isinstance(element, Group):
            for member in element.neurons + element.modules:
                self.groups[member] = tuple(g for g in self.groups[member] if g != element.id)
