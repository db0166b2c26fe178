"""Finding the user's own classes in an experiment, and the modules that they come from."""

import ast
import functools
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import FunctionType, ModuleType

from icone import plugins
from icone.declared import USER_PREFIX, Declared
from icone.network import Network

_INSTALLED = [
    Path(__file__).resolve().parents[1],
    *(Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "purelib", "platlib")),
]


def user_classes(value: object) -> list[type[Declared]]:
    classes = dict.fromkeys(type(part) for part in declared_parts(value))
    return [cls for cls in classes if cls.type_name().startswith(USER_PREFIX)]


def outside_parts(value: object) -> list[Declared]:
    """Those that start a program or talk to a device."""
    return [part for part in declared_parts(value) if part.reaches_outside]


def module_file(module: ModuleType | None) -> Path | None:
    """Where a module's source is, unless it is installed or has none."""
    name = vars(module).get("__file__") if isinstance(module, ModuleType) else None
    if not isinstance(name, str) or not name.endswith(".py") or "site-packages" in name:
        return None
    path = Path(name).resolve()
    installed = any(map(path.is_relative_to, [*_INSTALLED, *_plugin_roots(plugins.installed())]))
    return path if path.is_file() and not installed else None


@functools.cache
def _plugin_roots(offered: tuple[plugins.Plugin, ...]) -> set[Path]:
    """A plug-in counts as installed wherever it lies, as with `pip install --editable`."""
    return {root for plugin in offered for root in plugin.roots()}


def import_root(module: ModuleType) -> Path | None:
    """The folder from which a local module is imported."""
    if (file := module_file(module)) is None:
        return None
    folder = file.parent
    while (folder / "__init__.py").exists():
        folder = folder.parent
    return folder


def local_modules(roots: Iterable[Path]) -> dict[ModuleType, Path]:
    """The imported modules that lie in these folders, with their files."""
    roots = list(roots)
    files = {
        module: module_file(module)
        for module in list(sys.modules.values())
        if roots and isinstance(module, ModuleType)
    }
    return {m: file for m, file in files.items() if file and any(map(file.is_relative_to, roots))}


def defining_modules(classes: Iterable[type]) -> list[ModuleType]:
    names = dict.fromkeys(cls.__module__ for cls in classes)
    return [sys.modules[name] for name in names if name in sys.modules]


def reached_roots(modules: Iterable[ModuleType]) -> list[Path]:
    """The folders of these modules, and of all local ones from which they take something."""
    reached = list(modules)
    for module in reached:  # It grows while it is read.
        for value in list(vars(module).values()):
            if not isinstance(value, ModuleType):
                named = value if isinstance(value, type | FunctionType) else type(value)
                value = sys.modules.get(named.__module__)
            if value and value not in reached and module_file(value):
                reached.append(value)
    return list(dict.fromkeys(filter(None, map(import_root, reached))))


def named_files(code: Path) -> Iterator[Path]:
    """The files beside a module whose names it holds as text, and so probably reads."""
    for node in ast.walk(ast.parse(code.read_bytes())):
        text = node.value if isinstance(node, ast.Constant) else None
        # Unlike Path's, this test takes any text.
        if isinstance(text, str) and os.path.isfile(code.parent / text):  # noqa: PTH113
            yield (code.parent / text).resolve()


def declared_parts(value: object) -> Iterator[Declared]:
    inside: Iterable[object] = ()
    if isinstance(value, Declared):
        yield value
        inside = [field for _, field in value]
    elif isinstance(value, Network):
        elements = [value.defaults, *value.elements()]
        inside = {
            id(f): f for element in elements for f in element if isinstance(f, Declared)
        }.values()
    elif isinstance(value, tuple | list):
        inside = value
    elif isinstance(value, dict):
        inside = value.values()
    for item in inside:
        yield from declared_parts(item)
