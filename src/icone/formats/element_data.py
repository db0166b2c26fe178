"""Elements as plain data. Fields that have their default value are left out."""

from collections.abc import Mapping
from typing import Any

from icone.declared import Declared, UndefinedType, from_data, needed_class, to_data
from icone.errors import IconeError, unknown
from icone.network.arguments import read_fields
from icone.network.constraint import Constraint
from icone.network.elements import Defaults, Element
from icone.network.models import Activation, SynapseModel, Transfer
from icone.network.naming import KINDS, Kind
from icone.network.tags import read_tags, write_tags
from icone.network.unknown import STAND_INS, Unknown

_DECLARED: dict[str, type[Declared]] = {
    "transfer": Transfer,
    "activation": Activation,
    "model": SynapseModel,
    "synapse": SynapseModel,
    "constraint": Constraint,
}
_FAMILIES = tuple(_DECLARED.values())
_IDS, _ID_LISTS = ("id", "source", "target", "owner"), ("neurons", "modules")
LARGEST_ID = 2**62


def write_element(element: Element | Defaults) -> dict[str, Any]:
    data, defaults = {}, element._field_defaults
    for name, value in zip(element._fields, element, strict=True):
        if name in defaults and (value is defaults[name] or value == defaults[name]):
            continue
        if name in _DECLARED:
            data[name] = value.data if isinstance(value, Unknown) else to_data(value)
        else:
            data[name] = write_tags(value) if name == "tags" else value  # type: ignore[arg-type]
    return data


class ElementReader:
    """Reads the elements of one file. Equal models become one object."""

    def __init__(self) -> None:
        self._models: dict[str, Declared] = {}

    def element(self, kind: Kind, data: Any) -> Element:
        cls = KINDS[kind]
        try:
            fields = self._fields(cls, data, kind)
            if missing := [
                n for n in cls._fields if n not in fields and n not in cls._field_defaults
            ]:
                raise IconeError(f"it has no {missing[0]}")
        except IconeError as error:
            id = data.get("id") if isinstance(data, Mapping) else None
            which = f"{kind} {id}" if isinstance(id, int) else f"a {kind}"
            raise IconeError(f"{which}: {error}") from None
        return cls(**fields)

    def defaults(self, data: Any) -> Defaults:
        return Defaults(**self._fields(Defaults, data, "network"))

    def _fields(self, cls: Any, data: Any, kind: str) -> dict[str, Any]:
        plain: dict[str, Any] = {}
        special: dict[str, Any] = {}
        for name, value in as_mapping(data, "it").items():
            if name not in cls._fields:
                raise unknown(f"{kind} field", name, cls._fields)
            if name in _IDS:
                special[name] = _id(value)
            elif name in _ID_LISTS:
                special[name] = tuple(map(_id, as_list(value, name)))
            elif name in _DECLARED:
                special[name] = self._declared(_DECLARED[name], value, name)
            elif name == "tags":
                special[name] = read_tags(as_mapping(value, name), kind)
            else:
                plain[name] = value
        return special | read_fields(cls, plain)

    def _declared(self, family: type[Declared], data: Any, name: str) -> Declared:
        key = repr((name, data))
        if not (isinstance(data, dict) and "type" in data):
            raise _wrong_type(name, family)
        if key not in self._models:
            try:
                if not issubclass(needed_class(str(data["type"])), family):
                    raise _wrong_type(name, family)
                _refuse_foreign(data)
                self._models[key] = from_data(data)
            except UndefinedType:
                self._models[key] = STAND_INS[family](data=data)
        return self._models[key]


def _wrong_type(name: str, family: type[Declared]) -> IconeError:
    return IconeError(f'its {name} must be an object whose "type" is a {family.__name__}')


def _refuse_foreign(data: Any) -> None:
    """Building a task or a world would open the files and programs that it names."""
    if isinstance(data, dict):
        if data.keys() == {"mapping"} and isinstance(data["mapping"], dict):
            data = data["mapping"]
        elif "type" in data:
            cls = needed_class(str(data["type"]))
            if not cls.built_in():
                return  # Its fields are its author's business.
            if issubclass(cls, Unknown) or not issubclass(cls, _FAMILIES):
                raise IconeError(f"a network cannot hold a {cls.__name__}")
        data = list(data.values())
    for item in data if isinstance(data, list) else ():
        _refuse_foreign(item)


def as_mapping(value: Any, name: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise IconeError(f"{name} must be an object, not {repr(value)[:40]}")
    return value


def as_list(value: Any, name: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise IconeError(f"{name} must be a list, not {repr(value)[:40]}")
    return list(value)


def whole(value: Any) -> Any:
    """Some programs write 12 as 12.0."""
    return int(value) if type(value) is float and value.is_integer() else value


def _id(value: Any) -> int:
    if type(value := whole(value)) is not int or not 0 < value < LARGEST_ID:
        raise IconeError(f"{repr(value)[:40]} is no id")
    return value
