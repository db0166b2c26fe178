"""A network with the calls that build a mask. They take names, and take effect at once."""

import pkgutil
from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol, Self

from icone.errors import IconeError, unknown
from icone.network import masked_edits
from icone.network.arguments import ElementChange, read_change, read_fields
from icone.network.binding import attach, gather, new_group
from icone.network.constraint import Constraint
from icone.network.elements import TOP, Defaults, Group, Module, Neuron, Role, Synapse
from icone.network.extraction import extract, root_module
from icone.network.graft import insert
from icone.network.limits import MAX_NESTING, MAX_NEURONS
from icone.network.naming import ARROW, KINDS, Kind, Ref, Refs, find, kind_of, select, select_one
from icone.network.pathways import TYPE_PREFIX
from icone.network.tag_table import TAGS
from icone.network.tags import read_tags
from icone.network.transactions import Transactional, removed_by_mask

_ELEMENTS: list[Kind] = ["neuron", "synapse", "group", "module"]
_HOLDABLE: list[Kind] = ["neuron", "group", "module"]
_PROTECTIONS = {
    name.removeprefix("protect_").removeprefix("no_"): name
    for name in TAGS
    if name.startswith(("protect_", "no_"))
}


class HasSignals(Protocol):
    @property
    def sensors(self) -> Sequence[str]: ...
    @property
    def motors(self) -> Sequence[str]: ...


class Network(Transactional):
    """A recurrent network and its constraint mask.

    Names are paths: `add_neuron("leg/hub")` puts a neuron into the module `leg`. Every call that
    adds an element returns its id, which stays valid in copies and offspring. A call that fails
    leaves the network as it was.
    """

    @classmethod
    def for_task(cls, task: HasSignals, **defaults: Any) -> Self:
        """A neuron for each sensor, motor and body parameter, with any default models given."""
        net = cls()
        net.defaults = Defaults(**read_fields(Defaults, defaults))
        roles: dict[Role, Sequence[str]] = {"sensor": task.sensors, "motor": task.motors}
        for role, names in roles.items():
            for name in names:
                net.new_neuron(name, role=role)
        for name, (start, low, high) in getattr(task, "body_parameters", {}).items():
            # Changes and fresh draws are scaled to the parameter, which has a unit of its own.
            scale = {"min": low, "max": high, "change_deviation": (high - low) / 10}
            tags = {"body": True, "range": (low, high), "init_bias_range": (low, high), **scale}
            net.new_neuron(name, bias=start, tags=tags)
        return net

    def __repr__(self) -> str:
        tables = "neurons", "synapses", "modules", "constraints"
        return f"<Network: {', '.join(f'{len(getattr(self, t))} {t}' for t in tables)}>"

    def _repr_svg_(self) -> str:
        """A notebook shows its picture. That is drawn by a package that stands on this one."""
        return str(pkgutil.resolve_name("icone.formats.svg:write_svg")(self))

    def find(self, pattern: str, kind: Kind | None = None) -> list[int]:
        """The ids of all that matches `"leg*/angle"`, or for synapses `"leg0/*->leg1/*"`."""
        if kind is not None and kind not in KINDS:
            raise unknown("kind", kind, KINDS)
        return find(self, pattern, [kind] if kind else _ELEMENTS)

    def neuron(self, ref: Ref) -> Neuron:
        return self.neurons[select_one(self, ref, ["neuron"])]

    def synapse(self, ref: Ref) -> Synapse:
        return self.synapses[select_one(self, ref, ["synapse"])]

    def module(self, ref: Ref) -> Module:
        return self.modules[select_one(self, ref, ["module"])]

    def group(self, ref: Ref) -> Group:
        return self.groups[select_one(self, ref, ["group"])]

    def add_neuron(self, name: str, **fields_and_tags: Any) -> int:
        """Add a neuron, with any of its fields (`bias`, `transfer`, `input_depth`, …) and tags."""
        self._new_name(name, "neuron")
        change = read_change("neuron", fields_and_tags)
        with self._call(adds=name):
            return self.new_neuron(name, self._home(name), **change.applied_to({}))

    def add_module(
        self, name: str, members: Refs = (), *, inputs: int = 0, outputs: int = 0, **tags: Any
    ) -> int:
        """Put neurons and modules into a new module, with interface neurons `in0`…, `out0`…."""
        self._new_name(name, "module")
        chosen = select(self, members, ["neuron", "module"])
        among = set(chosen)
        chosen = [id for id in chosen if among.isdisjoint(self.ancestors(id))]
        around = {self.parent(id) for id in chosen}
        home = self._home(name) or (around.pop() if len(around) == 1 else TOP)
        if not among.isdisjoint([home, *self.ancestors(home)]):
            raise IconeError(f"the module {name} cannot hold a module that holds it")
        if len(self.ancestors(home)) >= MAX_NESTING:
            raise IconeError(f"modules nest at most {MAX_NESTING} deep")
        fields = read_change("module", tags).applied_to({})
        for side, count in ("inputs", inputs), ("outputs", outputs):
            if type(count) is not int or not 0 <= count <= MAX_NEURONS:
                raise IconeError(f"{side} must be a number of neurons, not {count!r}")
        ports = {f"{name}/in{number}": "input_depth" for number in range(inputs)}
        ports |= {f"{name}/out{number}": "output_depth" for number in range(outputs)}
        for port in ports:
            self._new_name(port, "neuron")
        with self._call(adds=name):
            id = self.put(Module(self.new_id(), name, **fields))
            self.move(id, home)
            for member in chosen:
                self.move(member, id)
            for port, side in ports.items():
                self.new_neuron(port, id, tags={"protect_existence": True}, **{side: 1})
        return id

    def add_group(self, name: str, members: Refs = (), **tags: Any) -> int:
        """Name any set of neurons and modules."""
        self._new_name(name, "group")
        chosen = select(self, members, ["neuron", "module"])
        return new_group(self, name, chosen, **read_change("group", tags).applied_to({}))

    def insert(self, module: "Network", name: str, **tags: Any) -> int:
        """Add a copy of a library module, with its constraints, under this name."""
        self._new_name(name, "module")
        if not isinstance(module, Network):
            raise IconeError(f"insert takes a network, as from icone.Library(), not {module!r}")
        source, change = root_module(module), read_change("module", tags)
        with self._undoable(adds=name):
            self.from_file = False
            id = insert(self, name, self._home(name), module, source)
            self.edit(id, **change.applied_to(self.modules[id].tags))
        return id

    def as_module(self, name: str, module: Ref | None = None) -> Self:
        """A library module made of one module, or of the whole network."""
        return extract(self, None if module is None else self.module(module).id, name)

    def everything(self) -> int:
        """The group that always holds every neuron, for constraints on the whole network."""
        known = self.index.groups.get(TOP)
        return known[0] if known else self.put(Group(self.new_id(), "network", everything=True))

    def connect(self, source: Ref, target: Ref, weight: float = 1.0, **fields_and_tags: Any) -> int:
        """Add a synapse with its copies, or change the one that is there.

        Interfaces and pathways bind only mutation. `target` may be a synapse.
        """
        slot = select_one(self, source, ["neuron"]), select_one(self, target, ["neuron", "synapse"])
        label = self.slot_label(*slot)
        change = read_change("synapse", {"weight": weight, **fields_and_tags})
        weight = change.fields["weight"]
        if self.neurons[self.receiver(slot[1])].role == "sensor":
            raise IconeError(f"cannot add {label}: a sensor takes no synapses")
        with self._call():
            if self.between(*slot) is None:
                self._masked(slot, lambda net: masked_edits.connect(net, *slot, weight))
            if self.between(*slot) is None:
                self._apply_mask()
            if (id := self.between(*slot)) is not None:
                self._await(slot, label)
                self._change(id, change)
                if not self.deferring:
                    self._apply_mask()
            if (id := self.between(*slot)) is None:
                raise removed_by_mask(slot, label)
        return id

    def set(self, what: Refs, **fields_and_tags: Any) -> None:
        """Change fields (`bias`, `weight`, `transfer`, `position`, …) and tags of elements.

        None takes a bias or a tag away. Setting a copy's value sets its master's.
        """
        kinds = {id: kind_of(self.element(id)) for id in select(self, what, _ELEMENTS)}
        changes = {k: read_change(k, fields_and_tags) for k in dict.fromkeys(kinds.values())}
        if "name" in fields_and_tags:
            renamed = select_one(self, what, _ELEMENTS)
            if fields_and_tags["name"] != self.label(renamed):
                self._new_name(fields_and_tags["name"], kinds[renamed])
        with self._call():
            for id, kind in kinds.items():
                self._change(id, changes[kind])

    def protect(self, what: Refs, *aspects: str) -> None:
        """Keep mutation from all of these elements, or from aspects such as `"value"`."""
        for aspect in aspects:
            if aspect not in _PROTECTIONS:
                raise unknown("protection", aspect, _PROTECTIONS)
        tags = [_PROTECTIONS[aspect] for aspect in aspects] or ["protected"]
        self.set(what, **dict.fromkeys(tags, True))

    def remove(self, what: Refs) -> None:
        """Remove elements with their copies, or drop constraints. A module takes its contents."""
        with self._call():
            found = self.find(what) if isinstance(what, str) else []
            for id in found or select(self, what, [*_ELEMENTS, "constraint"]):
                masked_edits.remove_with_copies(self, id)

    def allow(self, source: Refs, target: Refs, likelihood: float = 1.0) -> None:
        """Open a pathway. Once there is one, new synapses cross module borders only along one.

        Each end is a module, a group, what can be gathered into one, or `"type:NAME"`.
        """
        with self._undoable():
            ends = [
                end if isinstance(end, str) and end.startswith(TYPE_PREFIX) else gather(self, end)
                for end in (source, target)
            ]
            row = read_tags({"pathways": [(*ends, likelihood)]}, "network")["pathways"]
            self.set_tags({**self.tags, "pathways": self.tags.get("pathways", ()) + row})

    def forbid(self, source: Refs, target: Refs) -> None:
        """Close a pathway to new synapses."""
        self.allow(source, target, 0.0)

    def constrain(self, owner: Refs, constraint: Constraint, name: str = "") -> int:
        """Attach a constraint to a module or group, or to neurons and modules gathered into one."""
        if not isinstance(constraint, Constraint):
            raise IconeError(f"constrain takes an owner, then a constraint, not {constraint!r}")
        with self._undoable():
            self.from_file = False
            id = attach(self, owner, constraint, name)
            if self.deferring:
                # As after separate calls, a constraint may remove what was added before it.
                self._give_up_on({self.constraints[id].owner, *select(self, owner, _HOLDABLE)})
            return id

    def _home(self, name: str) -> int:
        """The innermost module that a path names."""
        while name := name.rpartition("/")[0]:
            for id in self.index.named.get(name, ()):
                if id in self.modules:
                    return id
        return TOP

    def _new_name(self, name: str, kind: Kind) -> None:
        if not isinstance(name, str) or not name or any(s in name for s in ("*", "?", ARROW)):
            raise IconeError(f"a {kind} needs a name without *, ? or {ARROW}, not {name!r}")
        read_fields(Neuron, {"name": name})
        if name in self.index.named:
            raise IconeError(f"the name {name} is taken")

    def _change(self, id: int, change: ElementChange) -> None:
        fields = dict(change.fields)
        for name in fields.keys() & {"weight", "bias"}:
            # A value that an earlier one of the same call is about to overwrite is not equal.
            if self.edits.values or fields[name] != self.value(id):
                self._apply_mask()
                self._masked([id], partial(masked_edits.set_value, id=id, value=fields[name]))
            del fields[name]
        if fields or change.tags:
            rest = change._replace(fields=fields)
            self._masked([id], partial(masked_edits.change, id=id, wanted=rest))
