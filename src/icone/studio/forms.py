"""The page's forms, derived from the declarations of classes and tags."""

import functools
import importlib
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, TypeVar, get_args

from pydantic import PydanticUserError, TypeAdapter

from icone.constraints import Pattern
from icone.declared import Declared, declared_class, load_plugins, to_data
from icone.errors import unknown
from icone.network import Constraint
from icone.network.tag_table import TAGS

Field = dict[str, Any]
Family = TypeVar("Family", bound=Declared)
_PACKAGES = "icone.constraints", "icone.network.models"


def classes(family: type[Family]) -> dict[str, type[Family]]:
    """The classes of a family that can be used, by their names in files. Built-in ones are last."""
    load_plugins("constraints" if issubclass(family, Constraint) else "models")
    public = {name for package in _PACKAGES for name in importlib.import_module(package).__all__}
    found = {
        name: cls
        for cls in _descendants(family)
        if declared_class(name := cls.type_name()) is cls
        and (name in public or not cls.built_in())
        and cls is not Pattern
    }
    return {name: found[name] for name in sorted(found, key=lambda name: (name in public, name))}


def chosen_class(family: type[Family], name: object) -> type[Family]:
    if str(name) not in (known := classes(family)):
        raise unknown(family.key().replace("_", " "), name, known)
    return known[str(name)]


def forms(family: type[Declared]) -> list[dict[str, Any]]:
    return [
        {"type": name, "title": cls.__name__, "summary": cls.summary(), "fields": fields_of(cls)}
        for name, cls in classes(family).items()
    ]


@functools.cache
def fields_of(cls: type[Declared]) -> list[Field]:
    """The required fields first."""
    references = cls.reference_fields() if issubclass(cls, Constraint) else {}
    fields = []
    for name, info in cls.model_fields.items():
        required = info.is_required()
        default = None if required else to_data(info.get_default(call_default_factory=True))
        if refers := references.get(name):
            kinds = [*refers.kinds, *["neuron"] * refers.gathers]
            control = {"control": "reference", "kinds": kinds, **_arity(info.annotation)}
        else:
            control = control_for(Annotated[info.annotation, *info.metadata, None])
        about = {"name": name, "description": info.description, "default": default}
        fields.append({**about, "required": required, **control})
    return sorted(fields, key=lambda field: not field["required"])


@functools.cache
def tag_field(name: str) -> Field:
    if name not in TAGS:
        return {"name": name, "control": "data"}
    return {"name": name, "description": TAGS[name].description, **control_for(TAGS[name].type)}


def control_for(annotation: Any) -> Field:
    """What edits a value of this type. Where nothing else fits, it is typed as JSON."""
    try:
        schema = TypeAdapter(annotation).json_schema()
    except PydanticUserError:
        return {"control": "data"}
    options = [each for each in schema.get("anyOf", [schema]) if each.get("type") != "null"]
    optional = len(options) < len(schema.get("anyOf", ()))
    return {"optional": optional, **_control(options[0] if len(options) == 1 else {})}


def _control(schema: Mapping[str, Any]) -> Field:
    kind = schema.get("type")
    if "enum" in schema:
        return {"control": "choice", "choices": schema["enum"]}
    if kind == "array":
        items = schema.get("items") or (schema.get("prefixItems") or [{}])[0]
        if "enum" in items:
            return {"control": "choices", "choices": items["enum"]}
        return {
            "control": "list" if items.get("type") in ("string", "number", "integer") else "data"
        }
    simple = {"boolean": "switch", "number": "number", "integer": "number", "string": "text"}
    return {"control": simple.get(str(kind), "data")}


def _arity(annotation: Any) -> Field:
    """Whether a reference takes several elements, and whether it takes them in pairs."""
    parts = get_args(annotation)
    many = ... in parts or any(... in get_args(part) for part in parts)
    pairs = ... in parts and getattr(parts[0], "__origin__", None) is tuple
    return {"many": many, "pairs": pairs}


def _descendants(cls: type[Family]) -> Iterator[type[Family]]:
    for subclass in cls.__subclasses__():
        yield subclass
        yield from _descendants(subclass)
