"""Edits that last: each is made at the free member of what it aims at."""

from typing import Any

from icone.errors import IconeError, listing
from icone.network.arguments import Change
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


def add_neuron(net: Genome, container: int) -> int:
    if container in net.modules:
        return net.new_neuron(module=families(net).kin(container)[0])
    first = next(iter(net.members(container)), None)
    neuron = net.new_neuron(module=TOP if first is None else net.parent(first))
    if not net.groups[container].everything:
        net.join(neuron, container)
    return neuron


def free_member(net: Genome, id: int) -> int:
    """The element that decides whether this one exists."""
    return families(net).kin_of(net, id)[0]


def remove(net: Genome, id: int) -> None:
    for doomed in (free_member(net, id), id) if net.get(id) else ():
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


def change(net: Genome, id: int, wanted: Change) -> None:
    """Change an element, and its master in all that copies take from their master."""
    fields = dict(wanted.fields)
    for name in fields.keys() & {"weight", "bias"}:
        set_value(net, id, fields.pop(name))
    if (master := free_member(net, id)) != id:
        shared = Change(
            wanted.kind,
            {name: fields[name] for name in fields.keys() & _SHARED_FIELDS},
            {name: tag for name, tag in wanted.tags.items() if name in TAGS and TAGS[name].cloned},
        )
        net.edit(master, **shared.applied_to(net.element(master).tags))
    net.edit(id, **wanted._replace(fields=fields).applied_to(net.element(id).tags))
