"""The few edits through which a network's tables change."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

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
from icone.network.tables import Tables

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
        if later.values:
            self.values = later.values | self.values
        self.elements |= later.elements
        self.slots |= later.slots
        self.frame |= later.frame
        self.everything |= later.everything
        self.unchecked |= later.unchecked


class Genome(Tables):
    """A network's tables with its tags, and a note of what has been edited.

    The edits here are direct: they ignore protection, and leave the mask to be resolved later.
    """

    resolving = False
    deferring = False
    """Several calls are being made as one, and the mask is applied after the last."""
    from_file = False
    """It was read from outside, and its mask has not been applied yet."""
    last_id = 0
    """While that mask is applied, the id up to which it may add elements."""

    def __init__(self, elements: Iterable[Element] = ()) -> None:
        super().__init__()
        self.tags: Tags = {}
        self.defaults = Defaults()
        self.next_id = 1
        self.edits = Edits(everything=True)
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

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def set_value(self, id: int, value: float | None) -> None:
        """Set a synapse's weight or a neuron's bias."""
        # Rebuilt by hand: this is the hottest edit, and `_replace` is four times slower.
        if (synapse := self.synapses.get(id)) is not None:
            _, source, target, before, model, enabled, tags = synapse
            if before != value:
                self.edits.values.setdefault(id, before)
                self.synapses[id] = _new_tuple(
                    Synapse, (id, source, target, value, model, enabled, tags)
                )
        elif (neuron := self.neurons[id])[3] != value:
            self.edits.values.setdefault(id, neuron[3])
            self.neurons[id] = _new_tuple(Neuron, (*neuron[:3], value, *neuron[4:]))

    def put(self, element: Element) -> int:
        """Add an element, or replace the one that has its id."""
        table = self.table(type(element))
        old = table.get(element.id)
        if old == element:
            return element.id
        if isinstance(element, Neuron | Synapse) and old and same_but_for_value(old, element):
            self.set_value(element.id, element[3])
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
        self.move(id := self._unplaced_neuron(name, module, fields), module)
        return id

    def new_neurons(self, count: int, module: int) -> list[int]:
        ids = [self._unplaced_neuron("", module, {}) for _ in range(count)]
        if module:
            self.edit(module, neurons=(*self.modules[module].neurons, *ids))
        return ids

    def _unplaced_neuron(self, name: str, module: int, fields: dict[str, Any]) -> int:
        id = self.new_id()
        if not name:
            name = f"{self.modules[module].name}/n{id}" if module else f"n{id}"
            # Crossover brings in names that another lineage made from its own ids.
            while name in self.index.named:
                name += "'"
        models = {"transfer": self.defaults.transfer, "activation": self.defaults.activation}
        return self.put(Neuron(id, name, **(models | fields)))  # type: ignore[arg-type]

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
            attached += self.index.attached.get(id, ())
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


def same_but_for_value(first: Neuron | Synapse, second: Neuron | Synapse) -> bool:
    return first is second or (first[:3] == second[:3] and first[4:] == second[4:])


def sort_by_id(table: dict[int, Any]) -> None:
    """Id order makes every result independent of the edits that led to a network."""
    ordered = sorted(table.items())
    table.clear()
    table.update(ordered)
