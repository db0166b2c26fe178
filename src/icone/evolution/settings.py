"""The fields of a declared object and of those inside it, as settings with dotted keys."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from icone.declared import Declared
from icone.errors import IconeError, listing, unknown
from icone.evolution.strategies import Strategy

AnyDeclared = TypeVar("AnyDeclared", bound=Declared)
_NOT_SETTINGS = {"networks", "opening", "schedule", "plans", "presets", "library"}
_LISTS_OF_PARTS = {"operators", "synapse_classes"}


class Setting(NamedTuple):
    path: str
    value: Any
    description: str


def settings_of(root: Declared) -> dict[str, Setting]:
    """Every setting, under the shortest key that names it."""
    found = list(_walk(root, ""))
    counts = Counter(ending for setting in found for ending in _endings(setting.path))
    return {
        next((e for e in _endings(s.path) if counts[e] == 1 and _is_clear(e, s.path)), s.path): s
        for s in found
    }


def full_paths(root: Declared, values: Mapping[str, Any]) -> dict[str, Any]:
    """The same values under their full paths. Any ending of a path that is unique is a key."""
    root = _with_strategy(root, values)
    paths, resolved = [setting.path for setting in _walk(root, "")], {}
    for key, value in values.items():
        tidy = key.strip().replace("-", "_")
        matches = [path for path in paths if f".{path}".endswith(f".{tidy}")]
        if not matches:
            raise unknown("setting", key, settings_of(root))
        if len(matches) > 1 and tidy not in matches:
            keys = [short for short, s in settings_of(root).items() if s.path in matches]
            raise IconeError(f"the setting {key!r} is ambiguous; valid: {listing(keys)}")
        resolved[tidy if tidy in matches else matches[0]] = value
    return resolved


def with_values(root: AnyDeclared, values: Mapping[str, Any]) -> AnyDeclared:
    """A validated copy with these settings."""
    paths = full_paths(root, values) if values else {}
    paths.pop("strategy", None)
    return _replace(_with_strategy(root, values), paths)


def _with_strategy(root: AnyDeclared, values: Mapping[str, Any]) -> AnyDeclared:
    """The strategy comes first, since it decides which other settings there are."""
    current = getattr(root, "strategy", None)
    if "strategy" not in values or current is None or values["strategy"] == current.key():
        return root
    return root.but(strategy=values["strategy"])


def _walk(owner: Declared, prefix: str) -> Iterator[Setting]:
    for name, field in type(owner).model_fields.items():
        value = getattr(owner, name)
        description = " ".join((field.description or "").split())
        if isinstance(value, Strategy):
            yield Setting(prefix + name, value.key(), description)
        if isinstance(value, Declared):
            yield from _walk(value, f"{prefix}{name}.")
        elif name in _LISTS_OF_PARTS:
            for key, part in _keyed(value).items():
                yield from _walk(part, f"{prefix}{name}.{key}.")
        elif name not in _NOT_SETTINGS or prefix.startswith("task"):
            yield Setting(prefix + name, value, description)


def _keyed(parts: tuple[Declared, ...]) -> dict[str, Declared]:
    keyed: dict[str, Declared] = {}
    for place, part in enumerate(parts):
        key = getattr(part, "name", None) or part.key()
        keyed[f"{key}_{place}" if key in keyed else key] = part
    return keyed


def _replace(owner: AnyDeclared, values: Mapping[str, Any]) -> AnyDeclared:
    changes = {path: value for path, value in values.items() if "." not in path}
    for name in dict.fromkeys(path.partition(".")[0] for path in values if "." in path):
        inner, current = _below(values, name), getattr(owner, name)
        if isinstance(current, Declared):
            changes[name] = _replace(current, inner)
        else:
            changes[name] = tuple(_replace(p, _below(inner, k)) for k, p in _keyed(current).items())
    return owner.but(**changes) if changes else owner


def _below(values: Mapping[str, Any], name: str) -> dict[str, Any]:
    prefix = f"{name}."
    return {path.removeprefix(prefix): v for path, v in values.items() if path.startswith(prefix)}


def _endings(path: str) -> list[str]:
    parts = path.split(".")
    return [".".join(parts[start:]) for start in reversed(range(len(parts)))]


def _is_clear(ending: str, path: str) -> bool:
    """An operator's field says little without the operator's name."""
    return "." in ending or not (path.startswith("variation.") and path.count(".") > 1)
