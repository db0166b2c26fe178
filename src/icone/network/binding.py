"""Attaching a constraint: the names in its fields become ids."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from icone.errors import IconeError, listing
from icone.network.constraint import Constraint, map_leaves
from icone.network.elements import Attachment, Group
from icone.network.genome import Genome
from icone.network.integrity import check_pairs
from icone.network.naming import Refs, select, select_one
from icone.network.scope import Scope


def attach(net: Genome, owner: Refs, constraint: Constraint, name: str) -> int:
    """Attach a constraint, and return its id; for one that goes on each module, the last id."""
    owners = _members(net, owner)
    names_several = any(
        refers.gathers and isinstance(getattr(constraint, field), tuple)
        for field, refers in constraint.reference_fields().items()
    )
    if names_several or not constraint.per_module or any(id in net.neurons for id in owners):
        owners = [gather(net, owner)]
    check_pairs(net, constraint := bind(net, constraint))
    for each in owners:
        id = net.put(Attachment(net.new_id(), each, constraint, name))
        constraint.attach(Scope(net, id))
    return id


def bind(net: Genome, constraint: Constraint) -> Constraint:
    fields = {}
    for field, refers in constraint.reference_fields().items():
        value = getattr(constraint, field)
        if refers.gathers and value is not None:
            fields[field] = gather(net, value)
        else:
            fields[field] = map_leaves(value, partial(select_one, net, kinds=refers.kinds))
    return constraint.model_copy(update=fields)


def gather(net: Genome, refs: Refs) -> int:
    """The module or group referred to, or else a group of all that is referred to."""
    members = _members(net, refs)
    if len(members) == 1 and members[0] not in net.neurons:
        return members[0]
    if groups := [id for id in members if id in net.groups]:
        raise IconeError(f"the group {net.label(groups[0])} cannot be part of another group")
    for group in net.index.groups.get(members[0], ()):
        if (*net.groups[group].neurons, *net.groups[group].modules) == tuple(members):
            return group
    name = refs if isinstance(refs, str) else listing(map(net.label, members), 2)
    return new_group(net, f"[{name}]", members)


def new_group(net: Genome, name: str, members: Sequence[int], **fields: Any) -> int:
    neurons = tuple(id for id in members if id in net.neurons)
    modules = tuple(id for id in members if id in net.modules)
    return net.put(Group(net.new_id(), name, neurons, modules, **fields))


def _members(net: Genome, refs: Refs) -> list[int]:
    """What is referred to, without what a module among it holds anyway."""
    found = select(net, refs, ["neuron", "module", "group"])
    if not found:
        raise IconeError("a constraint or pathway needs at least one neuron or module")
    among = set(found)
    return [id for id in found if among.isdisjoint(net.ancestors(id))]
