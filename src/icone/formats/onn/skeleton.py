"""A file's elements with their ids, values and members, but as yet without tags or models."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple
from xml.etree.ElementTree import Element as Node

from icone.errors import IconeError
from icone.formats.onn.context import DEFAULT_GROUP, FileIds, Remarks
from icone.formats.onn.document import describe, listed
from icone.formats.onn.values import at, read_flag, read_id, read_number
from icone.network import Group, Module, Network, Neuron, Synapse
from icone.network.elements import Element
from icone.network.integrity import assemble


class Skeleton(NamedTuple):
    net: Network
    nodes: dict[int, Node]
    """Of all elements and constraints, each kind in the order of the file."""
    ids: FileIds
    default_members: list[int]


def read_skeleton(root: Node, remarks: Remarks) -> Skeleton:
    nodes, ids, fresh = _number(root)
    id_of = {node: id for id, node in nodes.items()}
    elements: list[Element] = []
    default_members: list[int] | None = None
    for id, node in nodes.items():
        if node.tag == "neuron":
            with at(describe(node)):
                bias = read_number(node.attrib["bias"]) or None
            elements.append(Neuron(id, node.get("name", ""), bias=bias))
            elements += _synapses(node, id_of, ids, remarks)
        elif node.tag in ("group", "module"):
            name = node.get("name", "")
            with at(describe(node)):
                neurons = _members(node, "members", "neuron", ids)
                modules = _members(node, "subModules", "module", ids)
            if node.tag == "group" and name == DEFAULT_GROUP and default_members is None:
                elements.append(Group(id, name, everything=True))
                default_members = [*neurons, *modules]
            else:
                holder = Group if node.tag == "group" else Module
                elements.append(holder(id, name, neurons, modules))
    if default_members is None:
        elements.append(Group(next(fresh), DEFAULT_GROUP, everything=True))
    net = assemble(Network, elements)
    net.next_id = next(fresh)
    return Skeleton(net, nodes, ids, default_members or [])


def _number(root: Node) -> tuple[dict[int, Node], FileIds, Iterator[int]]:
    """Neurons keep their ids. The others keep theirs if they are the first to claim them."""
    holders = [node for node in root if node.tag in ("group", "module")]
    claims = []
    for node in [*root.iter("neuron"), *holders, *root.iter("synapse"), *root.iter("constraint")]:
        try:
            claims.append((node, read_id(node.attrib["id"])))
        except IconeError as error:
            raise IconeError(f"a {node.tag}: {error}") from None
    fresh = count(max((id for _, id in claims), default=0) + 1)
    nodes: dict[int, Node] = {}
    ids = FileIds()
    for node, file_id in claims:
        taken = file_id in nodes or file_id == 0
        if taken and node.tag == "neuron":
            raise IconeError(f"the neuron id {file_id} is {'used twice' if file_id else 'no id'}")
        id = next(fresh) if taken else file_id
        nodes[id] = node
        ids.add(node.tag, id, file_id)
    return nodes, ids, fresh


def _synapses(
    target: Node, id_of: dict[Node, int], ids: FileIds, remarks: Remarks
) -> Iterator[Synapse]:
    sources = set()
    for node in target.findall("synapse"):
        with at(describe(node)):
            source = ids.one("neuron", node.attrib["source"])
            weight = read_number(node.attrib["strength"])
            enabled = read_flag(node.get("enabled", "T"))
        if source in sources:
            remarks.add("a second synapse between the same ends is skipped", describe(node))
            continue
        sources.add(source)
        yield Synapse(id_of[node], source, id_of[target], weight, enabled=enabled)
        yield from _synapses(node, id_of, ids, remarks)


def _members(node: Node, tag: str, kind: str, ids: FileIds) -> tuple[int, ...]:
    return tuple(dict.fromkeys(ids.one(kind, each.attrib["id"]) for each in listed(node, tag)))
