"""All the props of one element, to and from its fields and tags."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from icone.errors import IconeError
from icone.formats.onn.notes import NOTE
from icone.formats.onn.tag_rows import FIELDS, ROW_OF_KEY, ROW_OF_PROP, Place, Row
from icone.formats.onn.values import Texts, Unwritable
from icone.network.elements import Tags
from icone.network.tag_table import TAGS
from icone.network.tags import PREFIXES, read_tags

_ESSENTIAL = "+"
_TEXTS_IN_0_1 = "_Bookmarks", "_Viewport", "HideLayers"
"""Networks that icone 0.1.0 saved hold these props as tags of the same names."""


class Meaning(NamedTuple):
    fields: dict[str, Any]
    tags: Tags
    unusual: dict[str, str]
    """The props that the writer could not make again from the fields and tags."""


def read_props(props: Texts, place: Place) -> Meaning:
    known: dict[str, Any] = {}
    unknown: dict[str, str] = {}
    unusual: dict[str, str] = {}
    essential: list[str] = []
    by_row, others = _sorted_by_row(props, place.kind)
    for row, given in by_row.items():
        try:
            meant = row.read(without_prefixes(given), place)
        except IconeError as error:
            raise IconeError(f"{', '.join(given)}: {error}") from None
        known |= meant
        if is_essential := _has_essential(given):
            essential += meant
        try:
            usual = _spell(row, meant, is_essential, place) == given
        except Unwritable:
            usual = False
        unusual |= {} if usual else given
    for written, text in others.items():
        name = written.removeprefix(_ESSENTIAL)
        # NERD gives no meaning to icone's tag names and other prefixes, so they must get none.
        if name in TAGS or name == NOTE or name[:1] in PREFIXES or _ESSENTIAL + written in others:
            unusual[written] = text
        else:
            unknown[name] = text
            essential += [name] * (name != written)
    fields = {name: known.pop(name) for name in FIELDS if name in known}
    known |= {"essential": essential} if essential else {}
    return Meaning(fields, {**read_tags(known, place.kind), **unknown}, unusual)


def write_props(fields: Tags, tags: Tags, noted: Texts, place: Place, label: str) -> dict[str, str]:
    """The props for these fields and tags. What they cannot hold goes to the remarks."""
    remarks, essential = place.context.remarks, tags.get("essential", ())
    by_row, props = _sorted_by_row(noted, place.kind)
    meant: dict[Row, dict[str, Any]] = {row: {} for row in by_row}
    for name, value in [*fields.items(), *tags.items()]:
        row = ROW_OF_KEY.get((place.kind, name))
        if row and (name in fields or name in TAGS):
            meant.setdefault(row, {})[name] = value
        elif name in (NOTE, "essential"):
            continue
        elif name in TAGS or _is_taken(name, tags, place):
            remarks.add(f"the tag {name}", label)
        else:
            props[_ESSENTIAL * (name in essential) + name] = _text(value)
    for row, present in meant.items():
        try:
            spelt = _spell(row, present, any(key in essential for key in present), place)
        except Unwritable as reason:
            remarks.add(f"the tag {', '.join(present)}: {reason}", label)
        else:
            props |= (
                by_row[row] if row in by_row and _means(row, by_row[row], spelt, place) else spelt
            )
    return props


def without_prefixes(props: Texts) -> Texts:
    return {name.removeprefix(_ESSENTIAL): text for name, text in props.items()}


def _sorted_by_row(props: Texts, kind: str) -> tuple[dict[Row, dict[str, str]], dict[str, str]]:
    by_row: dict[Row, dict[str, str]] = {}
    others: dict[str, str] = {}
    for name, text in props.items():
        row = ROW_OF_PROP.get((kind, name.removeprefix(_ESSENTIAL)))
        (by_row.setdefault(row, {}) if row else others)[name] = text
    return by_row, others


def _is_taken(name: str, tags: Tags, place: Place) -> bool:
    """Whether NERD gives a prop of this name a meaning, which a user's text must not get."""
    row = ROW_OF_PROP.get((place.kind, name))
    return row is not None and (name not in _TEXTS_IN_0_1 or not tags.keys().isdisjoint(row.keys))


def _has_essential(props: Texts) -> bool:
    return any(name.startswith(_ESSENTIAL) for name in props)


def _spell(row: Row, meant: Tags, essential: bool, place: Place) -> Texts:
    props = row.write(meant, place) if meant else {}
    return {_ESSENTIAL + name: text for name, text in props.items()} if essential else props


def _means(row: Row, noted: Texts, spelt: Texts, place: Place) -> bool:
    with suppress(IconeError):
        meant = row.read(without_prefixes(noted), place)
        return _spell(row, meant, _has_essential(noted), place) == spelt
    return False


def _text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is True else json.dumps(value)
