"""Reading a `.onn` file."""

from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element as Node

from icone.errors import IconeError
from icone.formats.onn import document
from icone.formats.onn.constraints import is_usual, read_constraint, unknown_params
from icone.formats.onn.context import Context, Remarks
from icone.formats.onn.differences import remark_on_differences
from icone.formats.onn.document import call_of, describe, listed, props_of
from icone.formats.onn.functions import read_function
from icone.formats.onn.levels import with_synapse_levels
from icone.formats.onn.notes import noted
from icone.formats.onn.props import read_props, without_prefixes
from icone.formats.onn.skeleton import Skeleton, read_skeleton
from icone.formats.onn.symmetries import COPY_MARK, cloned_elements, pool_references
from icone.formats.onn.tag_rows import UNENFORCED, Place
from icone.formats.onn.values import Call, at, quoted
from icone.network import Network
from icone.network.arguments import read_fields
from icone.network.elements import Attachment, Defaults, Element, Module
from icone.network.integrity import assemble
from icone.network.tags import read_tags


def read_onn(content: bytes) -> Network:
    """The network in a file. One `UserWarning` names all that is skipped or works differently."""
    remarks = Remarks()
    root = document.parse(content, remarks)
    skeleton = read_skeleton(root, remarks)
    bare, nodes = skeleton.net, skeleton.nodes
    context = Context(bare, skeleton.ids, remarks)
    context.net_props = props_of(root)
    attachments = list(_constraints(skeleton, context))
    context.cloned = cloned_elements(bare, attachments)
    # Outermost first, since a position counts from the corner of the module around it.
    modules = sorted(bare.modules.values(), key=lambda module: len(bare.ancestors(module.id)))
    others = [element for element in bare.elements() if not isinstance(element, Module)]
    elements = [
        _filled_in(e, nodes[e.id], context) if e.id in nodes else e for e in modules + others
    ]
    net = assemble(Network, [*elements, *attachments])
    with at("net"):
        defaults, calls = _models(root, document.DEFAULT_NODES, remarks)
        _, tags, unusual = read_props(context.net_props, Place(context, "network"))
    net.defaults = Defaults(**defaults)
    net.tags = noted(tags, calls, props=unusual, **_layout(root, skeleton, attachments))
    remark_on_differences(net, remarks)
    remarks.warn("in the NERD file")
    return net


def _filled_in(element: Element, node: Node, context: Context) -> Element:
    slots = {f: tag for f, tag in document.FUNCTION_NODES.items() if f in element._fields}
    with at(describe(node)):
        props = props_of(node)
        fields, tags, unusual = read_props(props, Place(context, node.tag, element.id))
        models, calls = _models(node, slots, context.remarks)
        if node.tag == "neuron" and (synapses := node.findall("synapse")):
            given = [without_prefixes(props_of(synapse)) for synapse in synapses]
            tags = read_tags(with_synapse_levels(tags, given) or {}, "neuron", tags)
        fields = read_fields(type(element), fields)
    if COPY_MARK in tags and element.id not in context.cloned:
        # As a tag, the mark would be dropped on writing, as if its clone had been removed since.
        unusual[COPY_MARK] = tags[COPY_MARK]
    for name in UNENFORCED:
        if name in tags:
            context.remarks.add(f"the tag {name} is kept but has no effect", describe(node))
    if node.tag == "module":
        context.positions[element.id] = fields.get("position")
    return element._replace(**fields, **models, tags=noted(tags, calls, props=unusual))


def _models(
    node: Node, slots: Mapping[str, str], remarks: Remarks
) -> tuple[dict[str, Any], dict[str, Call]]:
    """The model for each field, and the spellings that are not the writer's."""
    models, unusual = {}, {}
    for field, tag in slots.items():
        found = node.findall(tag)
        if len(found) > 1:
            raise IconeError(f"it has more than one {tag}")
        if not found:
            remarks.add(f"a missing {tag} is taken as the plain one", describe(node))
            continue
        call = call_of(found[0])
        models[field], unknown, usual = read_function(field, call)
        _remark_on_params(unknown, call, node, remarks)
        if not usual:
            unusual[field] = call
    return models, unusual


def _constraints(skeleton: Skeleton, context: Context) -> Iterator[Attachment]:
    id_of = {node: id for id, node in skeleton.nodes.items()}
    found = []
    for holder, owner in id_of.items():
        for node in listed(holder, "constraints"):
            with at(describe(node)):
                found.append((owner, node, call_of(node)))
    with at("References"):
        pool_references((call for _, _, call in found), context)
    for owner, node, call in found:
        with at(f"{describe(node)} of {describe(skeleton.nodes[owner])}"):
            first, *more = rules = read_constraint(call, owner, context)
            calls = {} if is_usual(call, rules, owner, context) else {"constraint": call}
        _remark_on_params(unknown_params(call), call, node, context.remarks)
        yield Attachment(id_of[node], owner, first, tags=noted({}, calls))
        yield from (Attachment(context.net.new_id(), owner, rule) for rule in more)


def _remark_on_params(unknown: list[str], call: Call, node: Node, remarks: Remarks) -> None:
    for name in unknown:
        remarks.add(f"the unknown param {quoted(name)} of {call.name} is skipped", describe(node))


def _layout(root: Node, skeleton: Skeleton, attachments: list[Attachment]) -> dict[str, Any]:
    """The version, ids and order of the file, where the writer's would differ."""
    net, nodes = skeleton.net, skeleton.nodes
    order = {
        "neurons": [id for id in nodes if id in net.neurons],
        "holders": [id for id in nodes if id in net.groups or id in net.modules],
        "synapses": [id for id in nodes if id in net.synapses],
        "constraints": [attachment.id for attachment in attachments],
    }
    # The order of synapses and constraints counts only among those in the same element.
    homes = {a.id: a.owner for a in attachments} | {s.id: s.target for s in net.synapses.values()}
    unusual = {
        name: ids
        for name, ids in order.items()
        if sorted(ids, key=lambda id: homes.get(id, 0))
        != sorted(ids, key=lambda id: (homes.get(id, 0), id))
    }
    if skeleton.default_members != order["neurons"]:
        unusual["default"] = skeleton.default_members
    version = root.attrib["version"]
    return {
        "version": version * (version != document.VERSIONS[0]),
        "ids": {str(id): file_id for id, file_id in skeleton.ids.changed.items() if file_id},
        "order": unusual,
    }
