"""Writing a `.onn` file."""

from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import SubElement

from icone.formats.onn import document
from icone.formats.onn.constraints import write_constraints
from icone.formats.onn.context import DEFAULT_GROUP, Context, FileIds, Remarks
from icone.formats.onn.differences import remark_on_differences
from icone.formats.onn.flattening import flat_tags
from icone.formats.onn.functions import write_function
from icone.formats.onn.notes import Note, in_noted_order, note_in
from icone.formats.onn.props import write_props
from icone.formats.onn.symmetries import cloned_elements, pool_references
from icone.formats.onn.tag_rows import FIELDS, Place
from icone.formats.onn.values import at, write_number
from icone.network import Group, Module, Network, Neuron, Synapse
from icone.network.models import Hebbian
from icone.network.naming import kind_of


def write_onn(net: Network) -> str:
    """The text of a file. One `UserWarning` names all parts of the mask that are left out."""
    # A copy, since the file may need groups that the network lacks.
    net, note, remarks = net.copy(), note_in(net.tags), Remarks()
    net.everything()
    context = Context(net, _file_ids(net, note), remarks)
    context.cloned = cloned_elements(net, net.constraints.values())
    context.net_props = write_props({}, net.tags, note.props, Place(context, "network"), "network")
    if any(likelihood not in (0, 1) for _, _, likelihood in net.tags.get("pathways", ())):
        remarks.add("the likelihoods of pathways", "network")
    remark_on_differences(net, remarks)
    version = note.version if note.version in document.VERSIONS else document.VERSIONS[0]
    root = Node("net", version=version)
    document.add_props(root, context.net_props)
    with at("the default models"):
        _add_models(root, net.defaults, document.DEFAULT_NODES, note)
    order = {
        name: note.order.get(name, []) for name in ("neurons", "synapses", "holders", "constraints")
    }
    neurons = in_noted_order(net.neurons, order["neurons"])
    synapses: dict[int, list[Synapse]] = {}
    for id in in_noted_order(net.synapses, order["synapses"]):
        synapses.setdefault(net.synapses[id].target, []).append(net.synapses[id])
    for id in neurons:
        neuron = net.neurons[id]
        node = _add(root, neuron, context, name=neuron.name, bias=write_number(neuron.bias or 0))
        _add_synapses(node, id, synapses, context)
    constraints = _constraints(context, order["constraints"])
    default = note.order.get("default", [])
    everything = in_noted_order(neurons, default), [id for id in default if id in net.modules]
    for id in in_noted_order(sorted([*net.groups, *net.modules]), order["holders"]):
        node = _add_holder(root, net.container(id), everything, context)
        if id in constraints:
            node.append(constraints[id])
    text = document.serialise(root)
    remarks.warn("the NERD file lacks")
    return text


def _file_ids(net: Network, note: Note) -> FileIds:
    ids = FileIds()
    named = {id for each in net.constraints.values() for id in each.constraint.references()}
    # Those without a note come first: they have the prior claim to their ids.
    for element in sorted(net.elements(), key=lambda element: element.id in note.ids):
        kind, wish = kind_of(element), note.ids.get(element.id, element.id)
        rivals = ids.all(kind, wish)
        # Files repeat the ids of synapses and constraints, which is harmless until one is named.
        repeatable = kind in ("synapse", "constraint") and named.isdisjoint([element.id, *rivals])
        granted = kind != "neuron" and (repeatable or not rivals)
        ids.add(kind, element.id, wish if granted else element.id)
    return ids


def _add(
    parent: Node, element: Neuron | Synapse | Group | Module, context: Context, **attributes: str
) -> Node:
    kind, label, defaults = kind_of(element), context.net.label(element.id), element._field_defaults
    node = SubElement(parent, kind, {"id": str(context.ids.of(element.id)), **attributes})
    fields = {n: v for n, v in element._asdict().items() if n in FIELDS and v != defaults[n]}
    slots = {f: tag for f, tag in document.FUNCTION_NODES.items() if f in element._fields}
    with at(f"{kind} {label!r}"):
        note, place = note_in(element.tags), Place(context, kind, element.id)
        tags = flat_tags(element, context)
        document.add_props(node, write_props(fields, tags, note.props, place, label))
        _add_models(node, element, slots, note)
    return node


def _add_models(node: Node, owner: Any, slots: Mapping[str, str], note: Note) -> None:
    for field, tag in slots.items():
        call = write_function(field, getattr(owner, field), note.calls.get(field))
        document.add_call(node, tag, call)


def _add_synapses(
    parent: Node, target: int, synapses: Mapping[int, list[Synapse]], context: Context
) -> None:
    for synapse in synapses.get(target, ()):
        model, weight = synapse.model, synapse.weight
        if isinstance(model, Hebbian) and not model.random_start:
            # NERD always draws the first weight, so it gets a range of one value.
            model = model.but(random_start=True, start_low=weight, start_high=weight)
            remark = "the evolution of a Hebbian synapse's first weight"
            context.remarks.add(remark, context.net.label(synapse.id))
        attributes = {"source": str(synapse.source), "strength": write_number(weight)}
        attributes |= {} if synapse.enabled else {"enabled": "false"}
        node = _add(parent, synapse._replace(model=model), context, **attributes)
        _add_synapses(node, synapse.id, synapses, context)


def _constraints(context: Context, order: list[int]) -> dict[int, Node]:
    """The `constraints` element of each owner."""
    net = context.net
    attachments = [net.constraints[id] for id in in_noted_order(net.constraints, order)]
    pool_references((c for a in attachments for c in note_in(a.tags).calls.values()), context)
    nodes: dict[int, Node] = {}
    for id, owner, call in write_constraints(attachments, context):
        node = nodes.setdefault(owner, Node("constraints"))
        document.add_call(node, "constraint", call, id=str(context.ids.of(id)))
    return nodes


def _add_holder(
    root: Node, holder: Group | Module, everything: tuple[list[int], list[int]], context: Context
) -> Node:
    name, members = holder.name, (context.net.members(holder.id, nested=False), holder.modules)
    if holder.id == context.everything:
        name, members = DEFAULT_GROUP, (everything[0], tuple(everything[1]))
    elif name == DEFAULT_GROUP and isinstance(holder, Group):
        name = f"{name} {holder.id}"
        context.remarks.add(f"the name {DEFAULT_GROUP}, which NERD reserves", name)
    node = _add(root, holder, context, name=name)
    for tag, ids in zip(("member", "subModule"), members, strict=True):
        wrapper = SubElement(node, f"{tag}s")
        for id in ids:
            SubElement(wrapper, tag, id=str(context.ids.of(id)))
    return node
