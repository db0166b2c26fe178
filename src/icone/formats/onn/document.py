"""The XML of a `.onn` file, without its meaning."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import ParseError, SubElement, TreeBuilder, indent, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from icone.errors import IconeError, unknown
from icone.formats.onn.context import Remarks
from icone.formats.onn.values import Call, Texts, quoted
from icone.network.integrity import check_size
from icone.network.limits import MAX_NESTING, SCREENED_FROM_BYTES

MAX_UNKNOWN = 50_000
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
    if len(content) > SCREENED_FROM_BYTES:
        _screen(content)
    parser = DefusedXMLParser(target=_Builder())
    # A DTD's default for an attribute would be copied into each element.
    parser.parser.specified_attributes = True
    try:
        parser.feed(content.lstrip())
        root: Node = parser.close()
    except IconeError:
        raise
    except DefusedXmlException:
        raise IconeError("it declares XML entities, which a network file never needs") from None
    except (ParseError, ValueError, LookupError) as error:
        raise IconeError(f"it is not valid XML: {error}") from None
    if root.get("version") not in VERSIONS:
        raise unknown("version", root.get("version", "")[:60], VERSIONS)
    _check(root, remarks)
    return root


def _screen(content: bytes) -> None:
    """Parsing a large file takes long, so first count its tags."""
    neurons = content.count(b"<neuron ")
    check_size(neurons, content.count(b"<synapse "))
    if neurons and b"</net" not in content:
        raise IconeError("it is not valid XML: it is cut short")


class _Builder(TreeBuilder):
    """Stops the parser as soon as a file is plainly no network."""

    depth = unknown = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Node:
        node = super().start(tag, attributes)
        if not self.depth and tag != "net":
            raise IconeError(f"it is no NERD network: its root is {quoted(tag)}, not 'net'")
        # Twice the limit, so that the network's own check names what nests too deeply.
        if self.depth > 2 * MAX_NESTING:
            raise IconeError(f"{describe(node)} nests more than {MAX_NESTING} deep")
        self.depth += 1
        self.unknown += tag not in _GRAMMAR
        if self.unknown > MAX_UNKNOWN:
            raise IconeError(f"it has more than {MAX_UNKNOWN:,} elements that NERD does not know")
        return node

    def end(self, tag: str, /) -> Node:
        self.depth -= 1
        return super().end(tag)


def _check(node: Node, remarks: Remarks) -> None:
    needed, allowed, children = _GRAMMAR[node.tag]
    given = node.attrib.keys()
    if not needed <= given:
        raise IconeError(f"{describe(node)} has no {min(needed - given)}")
    if not given <= allowed:
        for name in sorted(given - allowed):
            remarks.add(f"the unknown attribute {quoted(name)} is skipped", describe(node))
    skipped = False
    for child in node:
        if child.tag in children:
            _check(child, remarks)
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
