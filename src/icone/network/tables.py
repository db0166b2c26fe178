"""A network's tables, and the questions that they answer."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import Any, TypeVar

from icone.errors import IconeError
from icone.network.elements import (
    TOP,
    Attachment,
    Element,
    Group,
    Module,
    Neuron,
    Synapse,
)
from icone.network.index import Index
from icone.network.memo import Memo

T = TypeVar("T")
_NOTHING: Mapping[int, int] = {}
_TABLE_OF: dict[type, int] = {Neuron: 0, Synapse: 1, Group: 2, Module: 3, Attachment: 4}


class Tables:
    """Dicts of immutable elements, each in the order of its ids, with their caches."""

    def __init__(self) -> None:
        self.neurons: dict[int, Neuron] = {}
        self.synapses: dict[int, Synapse] = {}
        self.groups: dict[int, Group] = {}
        self.modules: dict[int, Module] = {}
        self.constraints: dict[int, Attachment] = {}
        self.structure = Memo()
        self.frame = Memo()

    def tables(self) -> tuple[dict[int, Any], ...]:
        return self.neurons, self.synapses, self.groups, self.modules, self.constraints

    def table(self, kind: type[Element]) -> dict[int, Any]:
        return self.tables()[_TABLE_OF[kind]]

    def elements(self) -> Iterator[Element]:
        return chain.from_iterable(table.values() for table in self.tables())

    def get(self, id: int) -> Element | None:
        return (
            self.neurons.get(id)
            or self.synapses.get(id)
            or self.modules.get(id)
            or self.groups.get(id)
            or self.constraints.get(id)
        )

    def element(self, id: int) -> Element:
        element = self.get(id)
        if element is None:
            raise IconeError(f"the network has no element with the id {id}")
        return element

    def label(self, id: int) -> str:
        """What messages call an element."""
        element = self.get(id)
        if isinstance(element, Synapse):
            return self.slot_label(element.source, element.target)
        if isinstance(element, Attachment):
            kind = type(element.constraint).__name__
            return element.name or f"{kind} on {self.label(element.owner)}"
        return element.name if element and element.name else f"#{id}"

    def slot_label(self, source: int, target: int) -> str:
        end = f"({self.label(target)})" if target in self.synapses else self.label(target)
        return f"{self.label(source)}->{end}"

    def value(self, id: int) -> float | None:
        """A synapse's weight, or a neuron's bias."""
        synapse = self.synapses.get(id)
        return self.neurons[id].bias if synapse is None else synapse.weight

    @property
    def index(self) -> Index:
        if self.structure.index is None:
            self.structure.index = Index(self.elements())
        return self.structure.index

    def incoming(self, target: int) -> Mapping[int, int]:
        """Source → synapse, for the synapses that end in `target`."""
        return self.index.incoming.get(target, _NOTHING)

    def outgoing(self, source: int) -> Mapping[int, int]:
        """Target → synapse, for the synapses that start in `source`."""
        return self.index.outgoing.get(source, _NOTHING)

    def between(self, source: int, target: int) -> int | None:
        """The synapse from `source` to `target`, if there is one."""
        return self.index.incoming.get(target, _NOTHING).get(source)

    def receiver(self, target: int) -> int:
        """The neuron in which a target ends: itself, unless it is a synapse."""
        while target in self.synapses:
            target = self.synapses[target].target
        return target

    def parent(self, id: int) -> int:
        """The module that holds a neuron or module, or `TOP`."""
        return self.index.parent.get(id, TOP)

    def ancestors(self, id: int) -> list[int]:
        """The modules around a neuron or module, innermost first."""
        parents, found = self.index.parent, []
        while id := parents.get(id, TOP):
            found.append(id)
        return found

    def container(self, id: int) -> Group | Module:
        return self.modules.get(id) or self.groups[id]

    def holders(self, id: int) -> list[int]:
        """The modules and groups that enclose a neuron or module, innermost first."""
        listed, found = self.index.groups, []
        for level in (id, *self.ancestors(id)):
            found += [level, *listed.get(level, ())]
        return [*found[1:], *listed.get(TOP, ())]

    def submodules(self, container: int) -> list[int]:
        """The modules in a group or module at any depth, each before those inside it."""
        found = []
        for module in self.container(container).modules:
            found += [module, *self.submodules(module)]
        return found

    def members(self, container: int, *, nested: bool = True) -> list[int]:
        """The neurons of a group or module, followed if `nested` by those of its modules."""
        holder = self.container(container)
        if isinstance(holder, Group) and holder.everything:
            return list(self.neurons)
        found = list(holder.neurons)
        if nested and holder.modules:
            for module in self.submodules(container):
                found += self.modules[module].neurons
            return list(dict.fromkeys(found))
        return found

    def derived(self, compute: Callable[[Any], T]) -> T:
        """`compute(self)`, kept until more than a weight or a bias changes."""
        return self._recall(self.structure, compute)

    def derived_from_frame(self, compute: Callable[[Any], T]) -> T:
        """`compute(self)`, kept until more than a synapse or a bias changes."""
        return self._recall(self.frame, compute)

    def _recall(self, memo: Memo, compute: Callable[[Any], T]) -> T:
        if compute not in memo.derived:
            memo.derived[compute] = compute(self)
        result: T = memo.derived[compute]
        return result
