"""Settings that an experiment file asks for itself, and with which it can shape its mask."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from types import ModuleType
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from icone.errors import IconeError, listing
from icone.evolution import Experiment
from icone.evolution.settings import Setting, settings_of

Value = TypeVar("Value", bool, int, float, str)
_ASKED = "__settings__"
_loading: ContextVar[tuple[Mapping[str, Any], dict[str, Setting]]] = ContextVar("file settings")


def setting(
    name: str, default: Value, description: str = "", *, choices: Sequence[Value] = ()
) -> Value:
    """In an experiment file: the value that `--set NAME=VALUE` gives, or else the default."""
    if not isinstance(default, int | float | str):
        raise IconeError(f"the default of {name} is a number, text or a bool, not {default!r}")
    given, asked = _loading.get(({}, {}))
    wanted = given.get(_key(name), default)
    try:
        value: Value = TypeAdapter(type(default)).validate_python(wanted)
    except ValidationError as error:
        reason = error.errors()[0]["msg"].replace("Input should", "it should")
        reason = f"valid: {listing(map(str, choices))}" if choices else reason
        raise IconeError(f"{name} cannot be {wanted!r}: {reason}") from None
    if choices and value not in choices:
        raise IconeError(f"{name} cannot be {wanted!r}: valid: {listing(map(str, choices))}")
    asked[_key(name)] = Setting(_key(name), value, description)
    return value


@contextmanager
def offering(values: Mapping[str, Any], module: ModuleType) -> Iterator[None]:
    """While a file runs as this module, `setting` answers from these values."""
    asked: dict[str, Setting] = vars(module).setdefault(_ASKED, {})
    token = _loading.set(({_key(key): value for key, value in values.items()}, asked))
    try:
        yield
    finally:
        _loading.reset(token)


def file_settings(module: ModuleType | None) -> dict[str, Setting]:
    """What the file asked for, with the values that it got."""
    return dict(getattr(module, _ASKED, {}))


def file_values(module: ModuleType | None) -> dict[str, Any]:
    return {key: asked.value for key, asked in file_settings(module).items()}


def unclaimed(values: Mapping[str, Any], module: ModuleType | None) -> dict[str, Any]:
    return {key: value for key, value in values.items() if _key(key) not in file_settings(module)}


def refuse_changing(asked: Container[str], values: Iterable[str], experiment: Experiment) -> None:
    """A run is past what its file asked for, unless the experiment has a setting of that name."""
    for key in (key for key in map(_key, values) if key in asked):
        if not any(f".{s.path}".endswith(f".{key}") for s in settings_of(experiment).values()):
            raise IconeError(
                f"{key} cannot change in a run, since the experiment's file was built with it; "
                f"start a new run with --set {key}=VALUE, and --from this one"
            )


def _key(name: str) -> str:
    return name.strip().replace("-", "_")
