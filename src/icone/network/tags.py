"""Reading, writing and cloning tags. Those that the table lacks are kept as they are."""

import difflib
import functools
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import JsonValue, TypeAdapter, ValidationError

from icone.errors import IconeError, unknown
from icone.network.elements import Tags
from icone.network.tag_table import TAGS, Percent

PREFIXES = {"+": "essential", "-": "singular", "!": "major", "%": "permanent"}
"""A prefix on a tag's name lists the tag in the tag of this name."""
_SHARED = {"essential", *(name for name, tag in TAGS.items() if tag.cloned)}


def read_tags(given: Mapping[str, Any], kind: str, base: Tags | None = None) -> Tags:
    """`base` with the `given` tags typed and added. None or False takes a known tag away."""
    tags = dict(base or {})
    for written, value in given.items():
        name = written.lstrip("".join(PREFIXES))
        if not (value is None or (value is False and name in TAGS)):
            value = _read_value(name, value, kind)
        # A flag counts by being there, so one that was given as 0 or "false" has to go too.
        if value is None or (value is False and name in TAGS):
            tags.pop(name, None)
            continue
        tags[name] = value
        for prefix in written.removesuffix(name):
            tags[PREFIXES[prefix]] = tuple(dict.fromkeys((*tags.get(PREFIXES[prefix], ()), name)))
    return tags


def check_tag_names(given: Mapping[str, Any], fields: Iterable[str]) -> None:
    """Refuse what is most likely a misspelt tag; any other name is the user's own."""
    known = [*fields, *TAGS]
    for written in given:
        name = written.lstrip("".join(PREFIXES))
        if name in TAGS:
            continue
        jumbled = sorted(name.lower()) in map(sorted, known)
        if jumbled or difflib.get_close_matches(name.lower(), known, cutoff=0.8):
            raise unknown("field or tag", name, known)


def write_tags(tags: Tags) -> dict[str, Any]:
    """The inverse of `read_tags`, as data for JSON."""
    return {
        name: f"{value.percent!r}%" if isinstance(value, Percent) else value
        for name, value in tags.items()
    }


def cloned_tags(master: Tags, copy: Tags, *, only_essential: bool = False) -> Tags:
    """The tags that `copy` must have as a clone of `master`."""
    if _SHARED.isdisjoint(master) and _SHARED.isdisjoint(copy):
        return copy
    singular = master.get("singular", ())
    essential = [n for n in master.get("essential", ()) if n in master and n not in singular]
    tags = dict(copy)
    if not only_essential:
        tags = {
            name: value for name, value in copy.items() if name in singular or not _cloned(name)
        }
        tags |= {name: master[name] for name in master if _cloned(name) and name not in singular}
    if essential:
        tags |= {name: master[name] for name in essential}
        tags["essential"] = tuple(dict.fromkeys((*copy.get("essential", ()), *essential)))
    return tags


def _cloned(name: str) -> bool:
    return name in TAGS and TAGS[name].cloned


def _read_value(name: str, value: Any, kind: str) -> Any:
    if name in TAGS and kind not in TAGS[name].on.split():
        places = " or ".join(TAGS[name].on.split())
        raise IconeError(f"the tag {name} belongs on a {places}, not on a {kind}")
    try:
        plain = list(value) if name not in TAGS and isinstance(value, tuple) else value
        return _adapter(name if name in TAGS else "").validate_python(plain)
    except (ValidationError, TypeError) as error:
        reason = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
        shown = reprlib.repr(value)
        raise IconeError(f"the tag {name} cannot be {shown}: {reason.lower()}") from None


@functools.cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(TAGS[name].type if name else JsonValue, config={"allow_inf_nan": False})
