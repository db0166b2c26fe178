"""The fields and tags that the selected elements have, and changing them."""

from collections.abc import Mapping, Sequence
from typing import Any

from icone.declared import Declared, to_data
from icone.errors import IconeError
from icone.network import Network
from icone.network.elements import Attachment, Element
from icone.network.models import Activation, SynapseModel, Transfer
from icone.network.naming import kind_of
from icone.network.tag_table import TAGS
from icone.network.tags import write_tags
from icone.network.unknown import Unknown
from icone.studio.constraining import reconfigure
from icone.studio.forms import Field, chosen_class, fields_of, forms, tag_field

_MODELS: dict[str, type[Declared]] = {
    "transfer": Transfer,
    "activation": Activation,
    "model": SynapseModel,
}
_DEPTH = "%s how many module levels further out the neuron may %s synapses."
_FIELDS: dict[str, Field] = {
    "name": {"control": "text"},
    "weight": {"control": "number"},
    "bias": {"control": "number", "optional": True},
    "enabled": {"control": "switch"},
    "input_depth": {"control": "number", "description": _DEPTH % ("From", "receive")},
    "output_depth": {"control": "number", "description": _DEPTH % ("To", "send")},
}


def fields(elements: Sequence[Element]) -> list[Field]:
    """Those that all of the elements have."""
    if all(isinstance(element, Attachment) for element in elements):
        return _constraint_fields([e.constraint for e in elements if isinstance(e, Attachment)])
    found = []
    for name in (*_FIELDS, *_MODELS):
        if all(hasattr(e, name) for e in elements) and (name != "name" or len(elements) == 1):
            field = _FIELDS.get(name) or {"control": "model", "forms": forms(_MODELS[name])}
            found.append(_filled({"name": name, **field}, [getattr(e, name) for e in elements]))
    return found


def tags(elements: Sequence[Element]) -> list[Field]:
    """Those that any of the elements has."""
    written = [write_tags(element.tags) for element in elements]
    names = dict.fromkeys(name for each in written for name in each)
    return [_filled(tag_field(name), [each.get(name) for each in written]) for name in names]


def possible_tags(elements: Sequence[Element]) -> list[Field]:
    kinds = set(map(kind_of, elements))
    return [tag_field(name) for name, tag in TAGS.items() if kinds.issubset(tag.on.split())]


def change(net: Network, ids: Sequence[int], values: Mapping[str, Any]) -> None:
    if all(id in net.constraints for id in ids):
        for id in ids:
            reconfigure(net, id, values)
        return
    given = {name: _model(name, v) if name in _MODELS else v for name, v in values.items()}
    if given.keys() & {"self", "what"}:
        raise IconeError("a tag cannot be named self or what")
    net.set(ids, **given)


def _model(name: str, data: Any) -> Declared:
    settings = dict(data) if isinstance(data, dict) else {}
    return chosen_class(_MODELS[name], settings.pop("type", None))(**settings)


def _constraint_fields(constraints: Sequence[Declared]) -> list[Field]:
    if len(set(map(type, constraints))) > 1 or isinstance(constraints[0], Unknown):
        return []
    return [
        _filled(field, [getattr(constraint, field["name"]) for constraint in constraints])
        for field in fields_of(type(constraints[0]))
    ]


def _filled(field: Field, values: Sequence[Any]) -> Field:
    first = values[0]
    if any(value != first for value in values):
        return {**field, "value": None, "mixed": True}
    if isinstance(first, Declared):
        first = first.data if isinstance(first, Unknown) else to_data(first)
    return {**field, "value": first}
