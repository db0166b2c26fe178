"""Edits that last: each is made at the free member of what it aims at."""

from typing import Any

from icone.errors import IconeError, listing
from icone.network.arguments import ElementChange
from icone.network.elements import TOP
from icone.network.families import families
from icone.network.genome import Genome
from icone.network.tag_table import TAGS


def connect(net: Genome, source: int, target: int, weight: float, **fields: Any) -> int:
    """Add the synapse from which resolving copies the one asked for, and return it."""
    family = families(net).of(net, (source, target))
    head = net.between(*family.head)
    if head is None:
        head = net.new_synapse(*family.head, weight * family.signs[source, target], **fields)
    return head


def add_neurons(net: Genome, container: int, count: int) -> list[int]:
    container = free_member(net, container)
    if container in net.modules:
        return net.new_neurons(count, container)
    first = next(iter(net.members(container)), None)
    neurons = net.new_neurons(count, TOP if first is None else net.parent(first))
    if not net.groups[container].everything:
        net.edit(container, neurons=(*net.groups[container].neurons, *neurons))
    return neurons


def free_member(net: Genome, id: int) -> int:
    """The element that decides whether this one exists."""
    return families(net).kin_of(net, id)[0]


def remove(net: Genome, id: int) -> None:
    for doomed in (free_member(net, id), id) if net.get(id) else ():
        if net.get(doomed):
            net.delete(doomed)


def remove_with_copies(net: Genome, id: int) -> None:
    """A module or group that was cloned as a whole goes alone: its copies are parts of a robot."""
    if net.get(id) is None:
        return
    related = families(net)
    kin = related.kin_of(net, id)
    # A copy within a larger copy would only be made again, so what it is copied from goes.
    for _ in kin if id in net.modules else ():
        if (maker := related.twins.cause.get(id)) and net.constraints[maker].owner != id:
            id = related.symmetries[maker].twins.get(id, id)
    causes = [net.constraints.get(related.twins.cause.get(twin, 0)) for twin in kin]
    for doomed in [id] if any(cause and cause.owner in kin for cause in causes) else kin:
        if net.get(doomed):
            net.delete(doomed)


def set_value(net: Genome, id: int, value: float | None) -> None:
    if not net.constraints:
        return net.set_value(id, value)
    # Imported here because finding the free values asks the constraints, which edit through this.
    from icone.network.freedom import freedom

    known = freedom(net)
    free, sign = known.classes.root(id)
    if free in known.formulas and value != net.value(id):
        causes = listing(map(net.label, known.causes(id)))
        raise IconeError(f"cannot set {net.label(id)}: it is computed by {causes}")
    return net.set_value(free, None if value is None else sign * value)


_SHARED_FIELDS = {"transfer", "activation", "input_depth", "output_depth", "model", "enabled"}


def change(net: Genome, id: int, wanted: ElementChange) -> None:
    """Change an element in all but its value, and its master in all that copies take from it."""
    element, master = net.element(id), net.element(free_member(net, id))
    cloned = {name for name in wanted.tags if name in TAGS and TAGS[name].cloned}
    cloned -= set(master.tags.get("singular", ()))
    shared = ElementChange(
        wanted.kind,
        {name: value for name, value in wanted.fields.items() if name in _SHARED_FIELDS},
        {name: tag for name, tag in wanted.tags.items() if name in cloned},
    )
    if (shared.fields or shared.tags) and type(master) is type(element):
        net.edit(master.id, **shared.applied_to(master.tags))
    net.edit(id, **wanted.applied_to(net.element(id).tags))
