"""`RestrictBiasAndWeightRange` and `SynchronizeTags`, which pick their elements alike.

One of NERD's constraints can pick neurons, and synapses to several groups. Each becomes a
constraint of its own.
"""

import re
from collections.abc import Iterator
from typing import Any

from icone.constraints import BiasRange, SyncTags, WeightRange
from icone.declared import to_data
from icone.errors import IconeError
from icone.formats.onn.context import Context
from icone.formats.onn.props import read_props, write_props
from icone.formats.onn.tag_rows import FIELDS, ROW_OF_KEY, ROW_OF_PROP, Place
from icone.formats.onn.values import (
    FLAG,
    NUMBER,
    Call,
    Texts,
    Unwritable,
    quoted,
    read_id,
    read_ids,
    read_letters,
)
from icone.network import Constraint
from icone.network.arguments import read_change
from icone.network.constraint import bound
from icone.network.tags import write_tags

SELECTION_PARAMS = "Mode ModeParams Recursive"
_DIRECTIONS = {"g": "internal", "i": "incoming", "o": "outgoing"}
_ENTRY = r"\{([^{}=]+)(?:=([^{}]*))?\}"


def read_range(params: Texts, owner: int, context: Context) -> list[Constraint]:
    low, high = NUMBER.read(params.get("Min", "-1")), NUMBER.read(params.get("Max", "1"))
    return [
        (BiasRange if kind == "neuron" else WeightRange)(low, high, correction="negate", **fields)
        for kind, fields in _selections(params, context)
    ]


def write_range(limit: BiasRange | WeightRange, owner: int, context: Context) -> tuple[int, Call]:
    bounds = {"Min": NUMBER.write(limit.min), "Max": NUMBER.write(limit.max)}
    kind = "neuron" if isinstance(limit, BiasRange) else "synapse"
    return owner, Call("RestrictBiasAndWeightRange", bounds | _selection(limit, kind, context))


def read_sync(params: Texts, owner: int, context: Context) -> list[Constraint]:
    found: list[Constraint] = []
    prototype = params.get("PrototypeId", "").strip() or "0"
    for kind, fields in _selections(params, context):
        place = Place(context, kind)
        fields["tags"] = _tags(_entries(params.get("TagList", ""), _ENTRY), place)
        fields["required"] = _required(params.get("RequiredTags", ""), place)
        fields["prototype"] = context.ids.one(kind, prototype) if read_id(prototype) else None
        fields["on"] = kind
        found.append(SyncTags(**fields))
    return found


def write_sync(sync: SyncTags, owner: int, context: Context) -> tuple[int, Call]:
    place, label = Place(context, sync.on), f"SyncTags on {context.net.label(owner)}"
    change = read_change(sync.on, sync.tags)
    if others := sorted(change.fields.keys() - FIELDS):
        raise Unwritable(f"NERD cannot synchronise {', '.join(others)}")
    tags = change.applied_to({})["tags"]
    if None in sync.tags.values() or not all(change.fields.values()):
        raise Unwritable("NERD cannot take tags away")
    props = write_props(change.fields, tags, {}, place, label)
    required = []
    for name, value in sync.required.items():
        if value is None:
            row = ROW_OF_KEY.get((sync.on, name))
            needed: Texts = {row.props[0] if row else name: ""}
        else:
            typed = read_change(sync.on, {name: value}).applied_to({})["tags"]
            needed = write_props({}, typed, {}, place, label)
        if not needed:
            raise Unwritable(f"NERD has no tag {name}")
        required += ["+" + _entry(*entry) for entry in needed.items()]
    params = {
        "TagList": "".join(_entry(*entry) for entry in props.items()),
        "RequiredTags": "&".join(required),
        "PrototypeId": str(context.ids.of(bound(sync.prototype or 0))),
    }
    return owner, Call("SynchronizeTags", params | _selection(sync, sync.on, context))


def _selections(params: Texts, context: Context) -> Iterator[tuple[str, dict[str, Any]]]:
    mode = set(read_letters(params.get("Mode", ""), "swnbgio"))
    nested = FLAG.read(params.get("Recursive", "F"))
    if mode & set("sw") or not mode & set("nb"):
        directions = tuple(name for letter, name in _DIRECTIONS.items() if letter in mode)
        groups = read_ids(params.get("ModeParams", "")) if mode & set("io") else []
        fields = {"nested": nested, "directions": directions or ("internal",)}
        for id in groups:
            yield "synapse", fields | {"partners": context.ids.one("group", str(id))}
        if not groups:
            yield "synapse", fields
    if mode & set("nb"):
        yield "neuron", {"nested": nested}


def _selection(
    rule: BiasRange | WeightRange | SyncTags, kind: str, context: Context
) -> dict[str, str]:
    mode, partners = "n", ""
    if kind == "synapse" and not isinstance(rule, BiasRange):
        if not rule.directions:
            raise Unwritable("it selects no synapses")
        mode = "s" + "".join(key for key, name in _DIRECTIONS.items() if name in rule.directions)
        partners = "" if rule.partners is None else str(context.ids.of(bound(rule.partners)))
    return {"Mode": mode, "ModeParams": partners, "Recursive": FLAG.write(rule.nested)}


def _entries(text: str, pattern: str) -> dict[str, str]:
    if re.sub(pattern, "", text).replace("&", "").strip():
        raise IconeError(f"cannot read the list of tags {quoted(text)}")
    return {name.strip(): value for name, value in re.findall(pattern, text)}


def _entry(name: str, text: str) -> str:
    entry = f"{{{name}={text}}}" if text else f"{{{name}}}"
    if re.findall(_ENTRY, entry) != [(name, text)]:
        raise Unwritable(f"a list of tags cannot hold {quoted(entry)}")
    return entry


def _tags(props: Texts, place: Place) -> dict[str, Any]:
    fields, tags, _ = read_props(props, place)
    if fields.keys() & {"role", "position"} or tags.keys() & {"variable", "born", "new"}:
        raise IconeError(f"icone cannot synchronise all of {quoted(', '.join(props))}")
    essential = tags.get("essential", ())
    given = {
        "+" * (name in essential) + name: to_data(value)
        for name, value in write_tags(tags).items()
        if name != "essential"
    }
    read_change("neuron" if place.kind == "neuron" else "synapse", given)
    return fields | given


def _required(text: str, place: Place) -> dict[str, Any]:
    required: dict[str, Any] = {}
    for name, value in _entries(text, r"\+" + _ENTRY).items():
        row = ROW_OF_PROP.get((place.kind, name))
        if row and row.keys[0] in FIELDS:
            raise IconeError(f"icone cannot select elements by {name}")
        required |= _tags({name: value}, place) if value else {row.keys[0] if row else name: None}
    return required
