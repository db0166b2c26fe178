"""Giving a module the contents of another network's module.

The place keeps its id, its sensors, motors and interface, and the constraints from outside.
"""

from collections.abc import Mapping
from typing import Any

from icone.network.elements import Attachment, Module, Neuron, Slot, Tags
from icone.network.genome import Genome, same_but_for_value
from icone.network.naming import local_name

_OF_THE_PLACE = ("role", "permanent", "origins", "board", "crossover_probability", "switchable")


def contents(net: Genome, container: int) -> dict[int, None]:
    """The submodules at any depth, each before what it holds, then the neurons."""
    return dict.fromkeys([*net.submodules(container), *net.members(container)])


def ports(net: Genome, module: int) -> list[list[int]]:
    """A module's sensors, its motors, its other inputs, and its other outputs."""
    known = net.derived_from_frame(_by_module)
    if module not in known:
        known[module] = _find_ports(net, module)
    found: list[list[int]] = known[module]
    return found


def _find_ports(net: Genome, module: int) -> list[list[int]]:
    found: list[list[int]] = [[], [], [], []]
    for id in net.members(module):
        neuron = net.neurons[id]
        if neuron.role != "hidden":
            found[neuron.role == "motor"].append(id)
        elif neuron.input_depth or neuron.output_depth:
            depth = net.ancestors(id).index(module)
            found[2] += [id] * (neuron.input_depth > depth)
            found[3] += [id] * (neuron.output_depth > depth)
    return found


def _by_module(net: Genome) -> dict[int, Any]:
    return {}


def may_replace(net: Genome, place: int, donor: Genome, source: int) -> bool:
    """Whether types and interfaces fit. A module with no type fits only its own place."""
    tags, types = net.modules[place].tags, set(donor.modules[source].tags.get("types", ()))
    wanted = tags.get("compatible", tags.get("types", tags.get("role", ())))
    if not wanted:
        typed_alike = place == source and net.label(place) == donor.label(source)
    else:
        typed_alike = not (types.isdisjoint(wanted) or types.isdisjoint(tags.get("role", types)))
    return typed_alike and _match_ports(net, place, donor, source) is not None


def graft(net: Genome, place: int, donor: Genome, source: int) -> None:
    """Replace what is in `place` by a copy of what is in the donor's module `source`."""
    old, new = contents(net, place), contents(donor, source)
    if place == source and _same_frame(net, donor, [place, *old]):
        for id in filter(net.neurons.__contains__, old):
            net.set_value(id, donor.neurons[id].bias)
        _graft_synapses(net, place, donor, source, {id: id for id in old})
        return
    # Asked first, while all that the constraints name is still there.
    carried = _carried(net, place)
    kept = _match_ports(net, place, donor, source) or {}
    ids = _match_rest(net, place, donor, source, kept)
    for id in [id for id in old if id in net.neurons and id not in ids.values()]:
        net.delete(id)
    surplus = [id for id in old if id in net.modules and id not in ids.values()]
    for id in (source, *new):
        if id not in ids:
            ids[id] = net.new_id()
    for id in (*new, source):
        net.put(_grafted(net, place, donor, source, id, ids, is_port=id in kept))
    for id in surplus:
        net.edit(id, neurons=(), modules=())
    for id in surplus:
        net.delete(id)
    _graft_synapses(net, place, donor, source, ids)
    _graft_constraints(net, carried, donor, source, ids)


def _same_frame(net: Genome, donor: Genome, ids: list[int]) -> bool:
    """Whether only synapses and biases can differ here, as is usual between close relatives."""
    mine, theirs = net.neurons, donor.neurons
    return (net.constraints, net.groups) == (donor.constraints, donor.groups) and all(
        id in theirs and same_but_for_value(mine[id], theirs[id])
        if id in mine
        else net.modules[id] == donor.modules.get(id)
        for id in ids
    )


def _match_ports(net: Genome, place: int, donor: Genome, source: int) -> dict[int, int] | None:
    matched: dict[int, int] = {}
    for mine, theirs in zip(ports(net, place), ports(donor, source), strict=True):
        if len(mine) != len(theirs):
            return None
        names = {local_name(net, id, place): id for id in mine} if mine != theirs else {}
        by_name = [names.get(local_name(donor, id, source)) for id in theirs] if names else []
        partners = by_name if set(by_name) == set(mine) else mine
        for id, partner in zip(theirs, partners, strict=True):
            if partner is None or matched.setdefault(id, partner) != partner:
                return None
    return matched if len(set(matched.values())) == len(matched) else None


def _match_rest(
    net: Genome, place: int, donor: Genome, source: int, kept: Mapping[int, int]
) -> dict[int, int]:
    """Donor id → own id. Namesakes keep their ids, so that like modules differ little."""
    ids, taken = {source: place, **kept}, set(kept.values())
    spare = {
        (id in net.neurons, local_name(net, id, place)): id
        for id in contents(net, place)
        if id not in taken
    }
    for id in contents(donor, source):
        if id not in ids and (
            own := spare.pop((id in donor.neurons, local_name(donor, id, source)), 0)
        ):
            ids[id] = own
    return ids


def _grafted(
    net: Genome,
    place: int,
    donor: Genome,
    source: int,
    id: int,
    ids: Mapping[int, int],
    *,
    is_port: bool,
) -> Neuron | Module:
    own = net.get(ids[id])
    path = donor.label(id).removeprefix(f"{donor.label(source)}/")
    name = getattr(own, "name", f"{net.label(place)}/{path}")
    if neuron := donor.neurons.get(id):
        neuron = neuron._replace(id=ids[id], name=name)
        if not (is_port and isinstance(own, Neuron)):
            return neuron
        tags = own.tags if own.role != "hidden" else neuron.tags
        return neuron._replace(
            input_depth=own.input_depth, output_depth=own.output_depth, tags=tags
        )
    module = donor.modules[id]
    neurons, modules = (tuple(ids[m] for m in held) for held in (module.neurons, module.modules))
    module = module._replace(id=ids[id], name=name, neurons=neurons, modules=modules)
    if id != source:
        return module
    here = net.modules[place]
    return module._replace(position=here.position, tags=_tags_in_place(here.tags, module.tags))


def _tags_in_place(place: Tags, incoming: Tags) -> Tags:
    staying = {*_OF_THE_PLACE, *place.get("permanent", ())}
    travelling = {name: incoming[name] for name in incoming if name not in staying}
    return travelling | {name: place[name] for name in place if name in staying}


def _internal(net: Genome, module: int) -> list[int]:
    """The synapses inside a module, each before those that sit on it."""
    known = net.derived(_by_module)
    if module not in known:
        inside = dict.fromkeys(net.members(module))
        targets = list(inside)
        for target in targets:
            targets += [id for source, id in net.incoming(target).items() if source in inside]
        known[module] = targets[len(inside) :]
    found: list[int] = known[module]
    return found


def _graft_synapses(
    net: Genome, place: int, donor: Genome, source: int, ids: dict[int, int]
) -> None:
    surplus = dict.fromkeys(_internal(net, place))
    for id in _internal(donor, source):
        synapse = donor.synapses[id]
        slot: Slot = ids[synapse.source], ids[synapse.target]
        ids[id] = own = net.between(*slot) or net.new_id()
        surplus.pop(own, None)
        if (present := net.synapses.get(own)) is synapse:
            continue
        if present and present[4:] == synapse[4:]:
            net.set_value(own, synapse.weight)
        else:
            net.put(synapse._replace(id=own, source=slot[0], target=slot[1]))
    for id in surplus:
        if id in net.synapses:
            net.delete(id)


def _carried(net: Genome, module: int) -> list[Attachment]:
    """The constraints that belong to a module's contents and not to its place."""
    inside = {module, *contents(net, module), *_internal(net, module)}
    submodules = set(net.submodules(module))
    for group in net.groups.values():
        if (held := group.neurons + group.modules) and inside.issuperset(held):
            inside.add(group.id)
    return [
        attachment
        for attachment in net.constraints.values()
        if attachment.owner in inside
        and ("carried" in attachment.tags or attachment.owner in submodules)
        and inside.issuperset(attachment.constraint.references())
    ]


def _graft_constraints(
    net: Genome, old: list[Attachment], donor: Genome, source: int, ids: dict[int, int]
) -> None:
    def own_id(id: int) -> int:
        if id not in ids:
            group = donor.groups[id]
            neurons, modules = (tuple(ids[m] for m in held) for held in group[2:4])
            twin = group._replace(neurons=neurons, modules=modules)
            same = (g.id for g in net.groups.values() if g[2:] == twin[2:])
            ids[id] = next(same, 0) or net.put(twin._replace(id=net.new_id()))
        return ids[id]

    spare = [attachment for attachment in old if attachment.id in net.constraints]
    for attachment in _carried(donor, source):
        owner, constraint = own_id(attachment.owner), attachment.constraint.renumbered(own_id)
        alike = [a for a in spare if a.owner == owner and type(a.constraint) is type(constraint)]
        id = spare.pop(spare.index(alike[0])).id if alike else net.new_id()
        net.put(attachment._replace(id=id, owner=owner, constraint=constraint))
    for attachment in spare:
        net.delete(attachment.id)
    if groups := {id for a in old for id in (a.owner, *a.constraint.needed()) if id in net.groups}:
        used = {id for a in net.constraints.values() for id in (a.owner, *a.constraint.needed())}
        used.update(end for row in net.tags.get("pathways", ()) for end in row[:2])
        for id in sorted(groups - used):
            net.delete(id)


def insert(net: Genome, name: str, parent: int, donor: Genome, source: int) -> int:
    """Add a copy of the donor's module, with all its constraints. Returns the new module."""
    place = net.put(Module(net.new_id(), name))
    net.move(place, parent)
    graft(net, place, donor, source)
    return place
