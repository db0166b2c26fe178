"""Copying a selection as a small network, and pasting that into any document."""

from collections.abc import Sequence
from typing import Any

from icone.errors import IconeError
from icone.network import Group, Module, Network, Neuron, Synapse
from icone.network.elements import TOP, Attachment, Element
from icone.network.graft import contents
from icone.studio.grouping import free_name, move_into
from icone.studio.placing import children, outermost, point, position, put
from icone.studio.scene import Scene


def excerpt(scene: Scene, ids: Sequence[int]) -> Network:
    """The neurons and modules, with the synapses, groups and constraints that lie wholly inside.

    The outermost ones hold the positions of their centres on the canvas.
    """
    net = scene.net
    if not (roots := outermost(net, ids)):
        raise IconeError("select neurons or modules to copy")
    inside = [*roots, *(id for root in roots if root in net.modules for id in contents(net, root))]
    among = set(inside)
    for target in inside:
        inside += [id for source, id in net.incoming(target).items() if source in among]
    among.update(inside)
    for id, group in net.groups.items():
        if (members := group.neurons + group.modules) and among.issuperset(members):
            among.add(id)
    for id, (_, owner, constraint, _, _) in net.constraints.items():
        if among.issuperset([owner, *constraint.references()]):
            among.add(id)
    part = Network(map(net.element, among))
    for id in roots:
        part.edit(id, position=point(scene.places[id].centre))
    return part


def paste(net: Network, before: Scene, part: Network, module: int, at: complex) -> list[int]:
    """Returns the outermost of the new neurons and modules."""
    if not (roots := children(part, TOP)):
        raise IconeError("there is nothing to paste")
    ids = {id: net.new_id() for id in sorted(element.id for element in part.elements())}
    names = {TOP: net.modules[module].name if module else ""}
    inner = [id for root in roots if root in part.modules for id in contents(part, root)]
    for id in (*roots, *inner, *part.groups):
        around, local = names[part.parent(id)], part.label(id).rpartition("/")[2]
        names[id] = free_name(net, f"{around}/{local}" if around else local)
        net.put(_renumbered(part.element(id), ids, name=names[id]))
    for id in (*part.synapses, *part.constraints):
        net.put(_renumbered(part.element(id), ids))
    move_into(net, [ids[id] for id in roots], module)
    centres = [complex(*position(part, id) or (0, 0)) for id in roots]
    shift = at - sum(centres) / len(centres)
    put(net, before, {ids[id]: centre + shift for id, centre in zip(roots, centres, strict=True)})
    return [ids[id] for id in roots]


def _renumbered(element: Element, ids: dict[int, int], **fields: Any) -> Element:
    new = ids.__getitem__
    match element:
        case Neuron():
            # The robot has each sensor and motor only once.
            fields["role"] = "hidden"
            fields["tags"] = {k: v for k, v in element.tags.items() if k not in ("flip", "body")}
        case Synapse(_, source, target):
            fields |= {"source": new(source), "target": new(target)}
        case Group(_, _, neurons, modules) | Module(_, _, neurons, modules):
            fields |= {"neurons": tuple(map(new, neurons)), "modules": tuple(map(new, modules))}
        case Attachment(_, owner, constraint):
            fields |= {"owner": new(owner), "constraint": constraint.renumbered(new)}
    return element._replace(id=new(element.id), **fields)
