"""A network's tables, and the few edits through which they change."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Self, TypeVar

from icone.errors import IconeError
from icone.network.elements import (
    TOP,
    Attachment,
    Defaults,
    Element,
    Group,
    Module,
    Neuron,
    Slot,
    Synapse,
    Tags,
)
from icone.network.index import Index
from icone.network.memo import Memo

T = TypeVar("T")
_NOTHING: Mapping[int, int] = {}
_new_tuple = tuple.__new__


@dataclass(slots=True)
class Edits:
    """What has been touched since the mask was last resolved."""

    values: dict[int, float | None] = field(default_factory=dict)
    """Neuron or synapse → its earlier bias or weight."""
    elements: dict[int, None] = field(default_factory=dict)
    """Elements added, removed or changed in more than their value, and the ends of synapses."""
    slots: dict[Slot, None] = field(default_factory=dict)
    frame: bool = False
    """More than synapses and values has changed."""
    everything: bool = False
    unchecked: bool = False
    """The mask has been applied, but a passive constraint may be violated."""

    def __bool__(self) -> bool:
        return bool(self.values or self.elements or self.everything or self.unchecked)

    def include(self, later: "Edits") -> None:
        self.values = later.values | self.values
        self.elements |= later.elements
        self.slots |= later.slots
        self.frame |= later.frame
        self.everything |= later.everything
        self.unchecked |= later.unchecked


class Genome:
    """Dicts of immutable elements, each in the order of its ids.

    The edits here are direct: they ignore protection, and leave the mask to be resolved later.
    """

    resolving = False
    deferring = False
    """Several calls are being made as one, and the mask is applied after the last."""

    def __init__(self, elements: Iterable[Element] = ()) -> None:
        self.neurons: dict[int, Neuron] = {}
        self.synapses: dict[int, Synapse] = {}
        self.groups: dict[int, Group] = {}
        self.modules: dict[int, Module] = {}
        self.constraints: dict[int, Attachment] = {}
        self.tags: Tags = {}
        self.defaults = Defaults()
        self.next_id = 1
        self.edits = Edits(everything=True)
        self.structure = Memo()
        self.frame = Memo()
        self._shares_structure = False
        for element in sorted(elements, key=lambda element: element.id):
            self.table(type(element))[element.id] = element
            self.next_id = element.id + 1

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        self.share_caches()
        twin.__dict__.update(self.__dict__)
        twin.resolving = twin.deferring = False
        twin.neurons = self.neurons.copy()
        twin.synapses = self.synapses.copy()
        twin.groups = self.groups.copy()
        twin.modules = self.modules.copy()
        twin.constraints = self.constraints.copy()
        twin.edits = Edits()
        if self.edits:
            twin.edits.include(self.edits)
        return twin

    __copy__ = copy

    def backup(self) -> Self:
        """A copy without the caches, which the original can therefore go on updating in place."""
        shares = self._shares_structure
        twin = self.copy()
        self._shares_structure = shares
        twin.structure = Memo()
        return twin

    def share_caches(self) -> tuple[Memo, Memo]:
        """The caches, for an equal network. No later edit changes them."""
        self._shares_structure = True
        return self.structure, self.frame

    def __getstate__(self) -> dict[str, Any]:
        self.share_caches()
        return self.__dict__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Genome):
            return NotImplemented
        mine = self.tables(), self.tags, self.defaults
        return mine == (other.tables(), other.tags, other.defaults)

    # Reading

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

    # Editing

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def set_value(self, id: int, value: float | None) -> None:
        """Set a synapse's weight or a neuron's bias."""
        synapse = self.synapses.get(id)
        # Both are built by hand: this is the hottest edit, and `_replace` is three times slower.
        if synapse is not None:
            if synapse[3] != value:
                self.edits.values.setdefault(id, synapse[3])
                self.synapses[id] = _new_tuple(Synapse, (*synapse[:3], value, *synapse[4:]))
        elif (neuron := self.neurons[id])[3] != value:
            self.edits.values.setdefault(id, neuron[3])
            self.neurons[id] = _new_tuple(Neuron, (*neuron[:3], value, *neuron[4:]))

    def put(self, element: Element) -> int:
        """Add an element, or replace the one that has its id."""
        table = self.table(type(element))
        old = table.get(element.id)
        if old == element:
            return element.id
        index = self._restructure(element)
        if old is None:
            in_order = not table or next(reversed(table)) < element.id
            table[element.id] = element
            index.add(element)
            self.next_id = max(self.next_id, element.id + 1)
            if not in_order:
                sort_by_id(table)
                self.structure.index = None
            return element.id
        if isinstance(old, Neuron | Synapse) and old[3] != element[3]:
            self.edits.values.setdefault(old.id, old[3])
        table[element.id] = element
        if not isinstance(old, Synapse):
            index.replace(old, element)
        elif old[1:3] != element[1:3]:
            self._restructure(old)
            self.structure.index = None
        return element.id

    def edit(self, id: int, **fields: Any) -> None:
        """Change some fields of an element."""
        self.put(self.element(id)._replace(**fields))

    def new_neuron(self, name: str = "", module: int = TOP, **fields: Any) -> int:
        """Add a neuron with the network's default models. Without a name, it gets one."""
        id = self.new_id()
        if not name:
            name = f"{self.modules[module].name}/n{id}" if module else f"n{id}"
            # Crossover brings in names that another lineage made from its own ids.
            while name in self.index.named:
                name += "'"
        models = {"transfer": self.defaults.transfer, "activation": self.defaults.activation}
        self.put(Neuron(id, name, **(models | fields)))  # type: ignore[arg-type]
        self.move(id, module)
        return id

    def new_synapse(self, source: int, target: int, weight: float, **fields: Any) -> int:
        """Add a synapse with the network's default model."""
        if self.between(source, target) is not None:
            raise IconeError(f"the synapse {self.slot_label(source, target)} exists already")
        fields.setdefault("model", self.defaults.synapse)
        return self.put(Synapse(self.new_id(), source, target, weight, **fields))

    def move(self, id: int, module: int) -> None:
        """Move a neuron or module into a module, or to the `TOP`."""
        if (parent := self.parent(id)) != module:
            if parent:
                self.leave(id, parent)
            if module:
                self.join(id, module)

    def join(self, id: int, container: int) -> None:
        """List a neuron or module in a group, or in a module if it is in none."""
        kind = "neurons" if id in self.neurons else "modules"
        self.edit(container, **{kind: (*getattr(self.container(container), kind), id)})
        self.edits.elements[id] = None

    def leave(self, id: int, container: int) -> None:
        kind = "neurons" if id in self.neurons else "modules"
        kept = tuple(other for other in getattr(self.container(container), kind) if other != id)
        self.edit(container, **{kind: kept})
        self.edits.elements[id] = None

    def delete(self, id: int) -> None:
        """Remove an element with its synapses and constraints; a module, with its contents."""
        element = self.element(id)
        attached = [*self.incoming(id).values(), *self.outgoing(id).values()]
        if isinstance(element, Module):
            attached += element.neurons + element.modules
        if isinstance(element, Module | Group):
            attached += [held.id for held in self.constraints.values() if held.owner == id]
        for other in attached:
            if self.get(other):
                self.delete(other)
        for container in (*self.index.groups.get(id, ()), self.parent(id)):
            if container:
                self.leave(id, container)
        self.discard(id)

    def discard(self, id: int) -> None:
        """Remove one element and leave what refers to it to the caller."""
        element = self.element(id)
        self._restructure(element).discard(element)
        del self.table(type(element))[id]
        if isinstance(element, Attachment):
            self.edits.everything = True

    def set_tags(self, tags: Tags) -> None:
        """Replace the tags of the network itself."""
        if tags != self.tags:
            self.tags = tags
            self._own_structure()
            self.frame = Memo()
            self.edits.unchecked = True

    def _restructure(self, element: Element) -> Index:
        touched = self.edits.elements
        touched[element.id] = None
        if isinstance(element, Synapse):
            touched[element.source] = touched[self.receiver(element.target)] = None
            self.edits.slots[element.source, element.target] = None
        else:
            if isinstance(element, Attachment):
                touched[element.owner] = None
            self.edits.frame = True
            self.frame = Memo()
        return self._own_structure()

    def _own_structure(self) -> Index:
        index = self.index
        if self._shares_structure or self.structure.token:
            index = index.copy()
            self.structure = Memo(index)
            self._shares_structure = False
        else:
            self.structure.derived.clear()
        return index


def sort_by_id(table: dict[int, Any]) -> None:
    """Id order makes every result independent of the edits that led to a network."""
    ordered = sorted(table.items())
    table.clear()
    table.update(ordered)


_TABLE_OF: dict[type, int] = {Neuron: 0, Synapse: 1, Group: 2, Module: 3, Attachment: 4}
