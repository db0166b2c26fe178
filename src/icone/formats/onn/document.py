"""The XML of a `.onn` file, without its meaning."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import ParseError, SubElement, indent, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from icone.errors import IconeError, unknown
from icone.formats.onn.context import Remarks
from icone.formats.onn.values import Call, Texts, quoted
from icone.network.limits import MAX_NESTING

VERSIONS = ["NERD XML V1.0", "ORCS XML V1.0"]
FUNCTION_NODES = {
    "transfer": "transferFunction",
    "activation": "activationFunction",
    "model": "synapseFunction",
}
DEFAULT_NODES = {
    "transfer": "defaultTransferFunction",
    "activation": "defaultActivationFunction",
    "synapse": "defaultSynapseFunction",
}

_HOLDER = "id", "name", "properties members subModules constraints"
# Element → the attributes that it needs, those that it may have, and its children.
_GRAMMAR = {
    tag: [frozenset(words.split()) for words in (needed, f"{needed} {optional}", children)]
    for tag, (needed, optional, children) in {
        "net": (
            "version",
            "",
            f"properties neuron group module {' '.join(DEFAULT_NODES.values())}",
        ),
        "neuron": ("id bias", "name", "properties transferFunction activationFunction synapse"),
        "synapse": ("id source strength", "enabled", "properties synapseFunction synapse"),
        "group": _HOLDER,
        "module": _HOLDER,
        "members": ("", "", "member"),
        "subModules": ("", "", "subModule"),
        "constraints": ("", "", "constraint"),
        "properties": ("", "", "prop"),
        "member": ("id", "type", ""),
        "subModule": ("id", "", ""),
        "constraint": ("id name", "", "param"),
        "prop": ("name", "value", ""),
        "param": ("name value", "", ""),
        **dict.fromkeys([*FUNCTION_NODES.values(), *DEFAULT_NODES.values()], ("name", "", "param")),
    }.items()
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse(content: bytes, remarks: Remarks) -> Node:
    """The root of a file that follows the grammar, without the elements that are not in it."""
    try:
        root: Node = fromstring(content)
    except DefusedXmlException:
        raise IconeError("it declares XML entities, which a network file never needs") from None
    except (ParseError, ValueError, LookupError) as error:
        raise IconeError(f"it is not valid XML: {error}") from None
    if root.tag != "net":
        raise IconeError(f"it is no NERD network: its root is {quoted(root.tag)}, not 'net'")
    if root.get("version") not in VERSIONS:
        raise unknown("version", root.get("version", "")[:60], VERSIONS)
    _check(root, remarks, 0)
    return root


def _check(node: Node, remarks: Remarks, depth: int) -> None:
    needed, allowed, children = _GRAMMAR[node.tag]
    given = node.attrib.keys()
    if not needed <= given:
        raise IconeError(f"{describe(node)} has no {min(needed - given)}")
    if not given <= allowed:
        for name in sorted(given - allowed):
            remarks.add(f"the unknown attribute {quoted(name)} is skipped", describe(node))
    # Twice the limit, so that the network's own check names what nests too deeply.
    if depth > 2 * MAX_NESTING:
        raise IconeError(f"{describe(node)} nests more than {MAX_NESTING} deep")
    skipped = False
    for child in node:
        if child.tag in children:
            _check(child, remarks, depth + 1)
        else:
            remarks.add(f"the unknown element {quoted(child.tag)} is skipped", describe(node))
            skipped = True
    if skipped:
        node[:] = [child for child in node if child.tag in children]


def describe(node: Node) -> str:
    id = node.get("id", "")
    return f"{node.tag} {id if id.isdecimal() and len(id) < 30 else quoted(id)}" if id else node.tag


def listed(node: Node, tag: str) -> Iterator[Node]:
    """What a list such as `members` holds."""
    for wrapper in node.findall(tag):
        yield from wrapper


def props_of(node: Node) -> dict[str, str]:
    return _texts(listed(node, "properties"))


def call_of(node: Node) -> Call:
    return Call(node.attrib["name"], _texts(iter(node)))


def _texts(nodes: Iterator[Node]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for node in nodes:
        name, value = node.attrib["name"], node.get("value", "")
        if texts.setdefault(name, value) != value:
            raise IconeError(f"the {node.tag} {quoted(name)} has two values")
    return texts


def add_props(node: Node, props: Texts) -> None:
    if props:
        wrapper = SubElement(node, "properties")
        for name, value in props.items():
            SubElement(wrapper, "prop", name=name, value=value)


def add_call(parent: Node, tag: str, call: Call, **attributes: str) -> None:
    node = SubElement(parent, tag, attributes, name=call.name)
    for name, value in call.params.items():
        SubElement(node, "param", name=name, value=value)


def serialise(root: Node) -> str:
    for node in root.iter():
        for text in node.attrib.values():
            if _NOT_IN_XML.search(text):
                raise IconeError(f"XML cannot hold the control character in {quoted(text)}")
    indent(root, "    ")
    # Character references read the same whichever codec NERD opens the file with.
    body = tostring(root, encoding="us-ascii").decode("ascii")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'
