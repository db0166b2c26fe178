"""Types and defaults in the words of the reference."""

from collections.abc import Iterable, Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from icone.declared import Declared
from icone.network.constraint import Refers
from icone.network.tag_table import Percent

_WORDS = {
    float: "number",
    int: "integer",
    str: "text",
    bool: "`True` or `False`",
    NoneType: "`None`",
    Percent: "percentage",
    Any: "anything",
}
_BOUNDS = {"gt": ">", "ge": "≥", "lt": "<", "le": "≤"}
_UNREACHABLE = 1e6
"""Bounds of this size only guard against absurd input."""


def describe_type(kind: Any, metadata: Iterable[object] = (), reference: str = "") -> str:
    marks = list(_flattened(metadata))
    refers = next((mark for mark in marks if isinstance(mark, Refers)), None)
    if refers and refers.gathers:
        return "module, group or neurons"
    reference = " or ".join(refers.kinds) if refers else reference
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return describe_type(parts[0], [*marks, *parts[1:]], reference)
    if origin is Literal:
        return ", ".join(f'`"{choice}"`' for choice in parts)
    if reference and kind in (int, str):
        return reference
    if origin in (Union, UnionType):
        return " or ".join(dict.fromkeys(describe_type(part, marks, reference) for part in parts))
    words = [describe_type(part, (), reference) for part in parts if part is not ...]
    if origin is tuple:
        return f"list of {words[0]}" if ... in parts else f"({', '.join(words)})"
    if origin is dict:
        return " → ".join(words)
    bounds = [
        f" {sign} {bound:g}"
        for name, sign in _BOUNDS.items()
        for mark in marks
        if (bound := getattr(mark, name, None)) is not None and abs(bound) < _UNREACHABLE
    ]
    name = _WORDS.get(kind) or f"`{kind.__name__}`"
    return name + ",".join(bounds) * (kind in (int, float))


def describe_default(value: object) -> str:
    return f"`{_as_code(value)}`"


def _as_code(value: object) -> str:
    if isinstance(value, Declared):
        given = [name for name in type(value).model_fields if name in value.model_fields_set]
        fields = ", ".join(f"{name}={_as_code(getattr(value, name))}" for name in given)
        return f"{type(value).__name__}({fields})"
    return repr(value).replace("'", '"')


def _flattened(metadata: Iterable[object]) -> Iterator[object]:
    for mark in metadata:
        yield from mark.metadata if isinstance(mark, FieldInfo) else [mark]
