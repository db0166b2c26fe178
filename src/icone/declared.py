"""The base of everything that is declared once: its fields give its file format and settings."""

import importlib
import inspect
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from icone import plugins
from icone.errors import IconeError, unknown
from icone.inherited_fields import keep_inherited

USER_PREFIX = "user:"
_BUILT_IN = [
    "icone.constraints",
    "icone.evolution",
    "icone.zoo.chain",
    "icone.zoo.humanoid",
    "icone.zoo.locomotion",
    "icone.zoo.poles",
]
_CLASSES: dict[str, type["Declared"]] = {}


class Declared(BaseModel):
    """An immutable object that its typed, described fields define completely.

    A field's description is the docstring below it. Fields declared with
    `Field(kw_only=False)` may also be given by position.
    """

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        defer_build=True,
    )
    positional: ClassVar[tuple[str, ...]] = ()
    reaches_outside: ClassVar[bool] = False
    """Its fields name a program or a device, so a run that is only viewed must not use it."""

    def __init__(self, /, *args: Any, **fields: Any) -> None:
        cls = type(self)
        if len(args) > len(cls.positional):
            raise IconeError(
                f"{cls.__name__} takes {len(cls.positional)} values by position, not {len(args)}; "
                f"give the others by name: {', '.join(cls.model_fields)}"
            )
        for name, value in zip(cls.positional, args, strict=False):
            if name in fields:
                raise IconeError(f"{cls.__name__} got {name} twice, by position and by name")
            fields[name] = value
        try:
            super().__init__(**fields)
        except ValidationError as error:
            raise _explain(cls, error) from None

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        keep_inherited(cls)
        fields = cls.model_fields
        cls.positional = tuple(name for name in fields if fields[name].kw_only is False)
        cls.register_type()

    @classmethod
    def register_type(cls) -> None:
        """Make this the class that its name stands for. The latest definition does by itself."""
        _CLASSES[name := cls.type_name()] = cls
        if ":" in name:
            # Files that were saved before its package had entry points know it by this name.
            _CLASSES.setdefault(USER_PREFIX + cls.__name__, cls)

    @classmethod
    def type_name(cls) -> str:
        """The name in files: `Clone`, `user:Mine` or `PACKAGE:Theirs`. None can shadow another."""
        if cls.built_in():
            return cls.__name__
        plugin = plugins.defining(cls)
        return plugin.full_name if plugin else USER_PREFIX + cls.__name__

    @classmethod
    def built_in(cls) -> bool:
        return cls.__module__.partition(".")[0] == "icone"

    @classmethod
    def key(cls) -> str:
        """The name in settings and messages: `AddSynapse` is `add_synapse`."""
        return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()

    @classmethod
    def summary(cls) -> str:
        """The first paragraph of the class's docstring."""
        return " ".join(inspect.cleandoc(cls.__doc__ or "").split("\n\n")[0].split())

    def but(self, **changes: Any) -> Self:
        """A validated copy with some fields changed."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        return type(self)(**(given | changes))


class UndefinedType(IconeError):
    """A file names a class that cannot be used. This takes its name, and perhaps the message."""

    def __str__(self) -> str:
        name, *said = self.args
        how = "import the code that defines it, or give check or export its file by --experiment"
        return str(said[0]) if said else f"the class {name} is not defined; {how}"


class UnusablePlugin(UndefinedType):
    """The class is a plug-in's, which is missing or broken. Running other code would not help."""


class Codec(NamedTuple):
    """How a class that is not declared is saved as the field of one that is."""

    cls: type
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


CODECS: dict[str, Codec] = {}


def declared_class(type_name: str) -> type[Declared] | None:
    """The class of this name, if it is built in, imported, or a plug-in that works.

    A name is only ever looked up. A file never chooses a module to import.
    """
    if _names_plugin(type_name):
        found = plugin_class(type_name)
        return None if isinstance(found, str) else found
    for package in _BUILT_IN if not type_name.startswith(USER_PREFIX) else ():
        if type_name not in _CLASSES:
            importlib.import_module(package)
    return _CLASSES.get(type_name)


def needed_class(type_name: str) -> type[Declared]:
    """The same, or else the error that says why there is none."""
    if (cls := declared_class(type_name)) is None:
        raise undefined(type_name)
    return cls


def undefined(type_name: str) -> UndefinedType:
    name = " ".join(type_name.removeprefix(USER_PREFIX).split())
    if _names_plugin(type_name) and isinstance(reason := plugin_class(type_name), str):
        return UnusablePlugin(name, reason)
    return UndefinedType(name)


def plugin_class(type_name: str) -> type[Declared] | str:
    """The class that an installed package offers by this name, or why there is none."""
    return plugins.load_class(type_name, _checked)


def load_plugins(*kinds: str) -> None:
    """Define the installed classes of these kinds. A broken one is left out, with a warning."""
    for plugin in plugins.of_kind(*kinds):
        if isinstance(reason := plugin_class(plugin.full_name), str):
            warnings.warn(reason, stacklevel=1)


def _names_plugin(type_name: str) -> bool:
    return ":" in type_name and not type_name.startswith(USER_PREFIX)


def _checked(cls: object) -> type[Declared]:
    """Raises what would otherwise fail later, in the midst of the other classes' forms."""
    if not (isinstance(cls, type) and issubclass(cls, Declared)):
        raise IconeError("it is not a subclass of one of icone's classes")
    if cls.type_name().startswith(USER_PREFIX):
        raise IconeError(f"its entry point should be {cls.__module__}:{cls.__qualname__}")
    cls.model_rebuild()
    for field in (field for field in cls.model_fields.values() if not field.is_required()):
        to_data(field.get_default(call_default_factory=True))
    return cls


@contextmanager
def keeping_classes() -> Iterator[None]:
    """A class that is defined again inside this block gives its name back afterwards."""
    before = dict(_CLASSES)
    try:
        yield
    finally:
        _CLASSES.update(before)


def to_data(value: Any, folder: Path | None = None) -> Any:
    """Turn a value into plain JSON data. Paths inside `folder` are written relative to it."""
    if isinstance(value, Declared):
        fields = type(value).model_fields
        data = {name: to_data(getattr(value, name), folder) for name in fields}
        return {"type": value.type_name(), **data}
    if isinstance(value, tuple | list):
        return [to_data(item, folder) for item in value]
    if isinstance(value, Mapping):
        items = {str(key): to_data(item, folder) for key, item in value.items()}
        # Wrapped where it could be mistaken for one of the other forms.
        return {"mapping": items} if items.keys() & {"type", "file", "mapping", *CODECS} else items
    if isinstance(value, Path):
        inside = folder is not None and value.is_relative_to(folder)
        return {"file": (value.relative_to(folder or "") if inside else value).as_posix()}
    if value is None or isinstance(value, bool | int | float | str):
        return value
    for name, codec in CODECS.items():
        if isinstance(value, codec.cls):
            return {name: codec.write(value)}
    raise IconeError(
        f"cannot save a field that holds a {type(value).__name__}; "
        "fields hold numbers, text, paths, declared objects, and lists or dicts of them"
    )


def from_data(data: Any, folder: Path | None = None) -> Any:
    """The inverse of `to_data`."""
    if isinstance(data, list):
        return [from_data(item, folder) for item in data]
    if not isinstance(data, dict):
        return data
    if data.keys() == {"file"} and isinstance(data["file"], str):
        return (folder or Path()) / data["file"]
    for name in data.keys() & CODECS.keys() if len(data) == 1 else ():
        return CODECS[name].read(data[name])
    wrapped = data.keys() == {"mapping"} and isinstance(data["mapping"], dict)
    source = data["mapping"] if wrapped else data
    fields = {key: from_data(item, folder) for key, item in source.items()}
    if wrapped or "type" not in fields:
        return fields
    return needed_class(str(fields.pop("type")))(**fields)


def _explain(cls: type[Declared], error: ValidationError) -> IconeError:
    problem = error.errors()[0]
    field = str(problem["loc"][0]) if problem["loc"] else ""
    if problem["type"] == "extra_forbidden":
        return unknown(f"{cls.__name__} setting", field, cls.model_fields)
    if problem["type"] == "missing":
        return IconeError(f"{cls.__name__} needs a value for {field}")
    if problem["type"] == "value_error":
        where = f"{cls.__name__}.{field}" if field else cls.__name__
        return IconeError(f"{where}: {problem['ctx']['error']}")
    value = repr(problem["input"])
    value = value if len(value) <= 60 else value[:57] + "..."
    reason = problem["msg"].replace("Input should", "it should")
    return IconeError(f"{cls.__name__}.{field} cannot be {value}: {reason}")
