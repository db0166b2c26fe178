"""Checking the fields and tags that a user gives for an element."""

import functools
import reprlib
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import Field, FiniteFloat, InstanceOf, TypeAdapter, ValidationError

from icone.errors import IconeError, unknown
from icone.network.elements import Role, Tags
from icone.network.limits import MAX_NESTING
from icone.network.models import Activation, SynapseModel, Transfer
from icone.network.naming import KINDS, Kind
from icone.network.tags import check_tag_names, read_tags

_Point = tuple[FiniteFloat, FiniteFloat] | None
_Depth = Annotated[int, Field(ge=0, le=MAX_NESTING)]
_FIELD_TYPES: dict[str, Any] = {
    "name": Annotated[str, Field(pattern=r"^[^\r\n]*$")],
    "role": Role,
    "bias": FiniteFloat | None,
    "weight": FiniteFloat,
    "transfer": InstanceOf[Transfer],
    "activation": InstanceOf[Activation],
    "model": InstanceOf[SynapseModel],
    "synapse": InstanceOf[SynapseModel],
    "enabled": bool,
    "everything": bool,
    "input_depth": _Depth,
    "output_depth": _Depth,
    "position": _Point,
    "size": _Point,
}


class ElementChange(NamedTuple):
    """Checked fields and tags for one kind of element."""

    kind: Kind
    fields: dict[str, Any]
    tags: Mapping[str, Any]

    def applied_to(self, tags: Tags) -> dict[str, Any]:
        """The new fields of an element that has these tags."""
        return {**self.fields, "tags": read_tags(self.tags, self.kind, tags) if self.tags else tags}


def read_change(kind: Kind, given: Mapping[str, Any]) -> ElementChange:
    """Sort keyword arguments into fields and tags."""
    own = KINDS[kind]._fields
    # "role" is a field of neurons and a tag of modules.
    fields = {n: given[n] for n in given if n in own or (n in _FIELD_TYPES and n != "role")}
    tags = {name: value for name, value in given.items() if name not in fields}
    check_tag_names(tags, [name for name in own if name in _FIELD_TYPES])
    read_tags(tags, kind)
    return ElementChange(kind, read_fields(KINDS[kind], fields), tags)


def read_fields(cls: Any, given: Mapping[str, Any]) -> dict[str, Any]:
    valid = [name for name in cls._fields if name in _FIELD_TYPES]
    fields = {}
    for name, value in given.items():
        if name not in valid:
            raise unknown(f"{cls.__name__.lower()} field", name, valid)
        try:
            fields[name] = _adapter(name).validate_python(value)
        except ValidationError as error:
            reason = error.errors()[0]["msg"].replace("Input should", "it should")
            raise IconeError(f"{name} cannot be {reprlib.repr(value)}: {reason}") from None
    return fields


@functools.cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(_FIELD_TYPES[name])
