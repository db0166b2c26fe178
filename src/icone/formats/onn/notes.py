"""What only the way back to a file needs. It travels in one untyped tag.

A note never decides anything: the writer uses a noted spelling only if it means what the
network says now.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ValidationError

from icone.errors import IconeError
from icone.formats.onn.values import Call
from icone.network.elements import Tags

NOTE = "onn"


class Note(BaseModel, frozen=True, defer_build=True):
    props: dict[str, str] = {}
    """Props that the writer would spell differently, or that cannot be tags."""
    calls: dict[str, Call] = {}
    """The same for the function or constraint in each field."""
    version: str = ""
    ids: dict[int, int] = {}
    """The file's ids for the elements that had to get new ones."""
    order: dict[str, list[int]] = {}
    """The file's order for each list that is not in its usual one."""


_NO_NOTE = Note.model_construct()


def note_in(tags: Tags) -> Note:
    try:
        return Note.model_validate(tags[NOTE]) if NOTE in tags else _NO_NOTE
    except ValidationError:
        raise IconeError(f"the tag {NOTE} is damaged; remove it") from None


def noted(tags: Tags, calls: Mapping[str, Call], **parts: Any) -> Tags:
    """The tags with a note of the parts that are not empty, as plain JSON data."""
    parts["calls"] = {field: list(call) for field, call in calls.items()}
    note = {name: part for name, part in parts.items() if part}
    return {**tags, NOTE: note} if note else tags


def in_noted_order(ids: Iterable[int], order: Sequence[int]) -> list[int]:
    """Those that the note lists come first."""
    ids = list(ids)
    present = set(ids)
    return list(dict.fromkeys([*(id for id in order if id in present), *ids]))
