"""What installed packages offer through entry points. Nothing is imported until it is asked for."""

import functools
import importlib.util
import pkgutil
import re
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from icone.errors import IconeError

if TYPE_CHECKING:
    from importlib.metadata import Distribution

EXPERIMENTS = "experiments"
CLASS_KINDS = "constraints", "operators", "models", "strategies", "worlds"
_GROUP_PREFIX = "icone."
Checked = TypeVar("Checked")


class Plugin(NamedTuple):
    """One entry point."""

    kind: str
    package: str
    name: str
    module: str
    attribute: str

    @property
    def full_name(self) -> str:
        """How files name it. That tells which package to install, and never what to import."""
        return f"{self.package}:{self.name}"

    def broken(self, reason: object) -> str:
        said = " ".join(str(reason).split())
        return f"the plug-in {self.name} of the package {self.package} is broken: {said}"

    def roots(self) -> list[Path]:
        """The folders of its top-level package, or the file of a lone module."""
        try:
            spec = importlib.util.find_spec(self.module.partition(".")[0])
        except (ImportError, ValueError):
            return []
        places = [*(spec.submodule_search_locations or [spec.origin or ""])] if spec else []
        return [Path(place).resolve() for place in places if place]

    def file(self) -> Path:
        """The source of its module, found without running any of the package."""
        inner = self.module.split(".")[1:]
        for root in self.roots():
            if (file := root.joinpath(*inner).with_suffix(".py")).is_file():
                return file
        raise IconeError(self.broken(f"there is no file {self.module.replace('.', '/')}.py"))


@functools.cache
def installed() -> tuple[Plugin, ...]:
    """Of a package that is installed twice, the first on the path counts, as it does for import."""
    from importlib.metadata import distributions

    packages: dict[str, list[Plugin]] = {}
    for each in distributions():
        if f"[{_GROUP_PREFIX}" in (each.read_text("entry_points.txt") or ""):
            package = re.sub(r"[-_.]+", "-", each.name or "unnamed").lower()
            packages.setdefault(package, list(_offers(package, each)))
    return tuple(plugin for package in sorted(packages) for plugin in packages[package])


def of_kind(*kinds: str) -> list[Plugin]:
    return [plugin for plugin in installed() if plugin.kind in kinds]


def defining(cls: type) -> Plugin | None:
    """The first entry point for a class. It may name the class's module, or a package above."""
    for plugin in installed():
        inside = f"{cls.__module__}.".startswith(f"{plugin.module}.")
        if inside and plugin.attribute == cls.__qualname__:
            return plugin
    return None


def load_class(full_name: str, check: Callable[[object], Checked]) -> Checked | str:
    """What `check` makes of the entry point of this name, or why that cannot be had."""
    package, _, name = " ".join(full_name.split()).partition(":")
    offered = [plugin for plugin in of_kind(*CLASS_KINDS) if plugin.package == package]
    for plugin in (plugin for plugin in offered if plugin.name == name):
        found: Checked | str = _loaded(plugin, check)
        return found
    state = "whose installed version does not offer it" if offered else "which is not installed"
    return f"the class {name} comes from the package {package}, {state}"


@functools.cache
def _loaded(plugin: Plugin, check: Callable[[object], Any]) -> Any:
    target = f"{plugin.module}:{plugin.attribute}"
    try:
        return check(pkgutil.resolve_name(target))
    except IconeError as error:
        return plugin.broken(error)
    except (Exception, SystemExit) as error:
        return plugin.broken(f"importing {target} raises {type(error).__name__}: {error}")


def _offers(package: str, distribution: "Distribution") -> Iterator[Plugin]:
    try:
        entries = [e for e in distribution.entry_points if e.group.startswith(_GROUP_PREFIX)]
    except (TypeError, ValueError):
        warnings.warn(f"the entry points of the package {package} cannot be read", stacklevel=1)
        return
    for entry in entries:
        module, _, attribute = map(str.strip, entry.value.partition("[")[0].partition(":"))
        if (kind := entry.group.removeprefix(_GROUP_PREFIX)) in (*CLASS_KINDS, EXPERIMENTS):
            yield Plugin(kind, package, entry.name, module, attribute)
        else:
            valid = ", ".join(_GROUP_PREFIX + kind for kind in (*CLASS_KINDS, EXPERIMENTS))
            wrong = f"the package {package} has entry points in the unknown group {entry.group}"
            warnings.warn(f"{wrong}; valid: {valid}", stacklevel=1)
