"""The experiments that are built in or installed, and the plug-ins' classes, for listing."""

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from icone import plugins
from icone.errors import IconeError, unknown

_FILES = {
    path.stem.replace("_", "-"): path
    for path in sorted((Path(__file__).parent / "experiments").glob("[a-z]*.py"))
}


class Offer(NamedTuple):
    """A class of a plug-in."""

    name: str
    package: str
    kind: str
    target: str
    """`MODULE:CLASS`, from where it is imported."""
    description: str
    error: str | None

    def row(self) -> tuple[str, str, str]:
        return self.target, self.package, self.error or self.description


def experiments() -> dict[str, str]:
    """Name → the first line of its description. None of them is imported or built."""
    found = {name: _first_line(path) for name, path in _FILES.items()}
    for name, plugin in _installed().items():
        try:
            found[name] = f"{_first_line(plugin.file())} ({plugin.package})".lstrip()
        except IconeError as error:
            found[name] = str(error)
        except (OSError, SyntaxError, ValueError) as error:
            found[name] = plugin.broken(error)
    return found


def experiment_file(name: str) -> Path:
    if plugin := _plugin(name):
        return plugin.file()
    if name not in _FILES:
        beside = [f"{name}.py"] * Path(f"{name}.py").is_file()
        raise unknown("experiment", name, [*beside, *_FILES, *_installed(), "or a .py file"])
    return _FILES[name]


@contextmanager
def blaming_plugin(name: str) -> Iterator[None]:
    """A mistake in an installed experiment is not the user's, who gets a line and no traceback."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(error, IconeError) or (plugin := _plugin(name)) is None:
            raise
        raise IconeError(plugin.broken(f"{type(error).__name__}: {error}")) from error


def plugin_classes() -> list[Offer]:
    """Each is imported, to learn whether it works."""
    offers = []
    for plugin in (each for kind in plugins.CLASS_KINDS for each in plugins.of_kind(kind)):
        from icone.declared import plugin_class  # Without plug-ins, listing needs no pydantic.

        found = plugin_class(plugin.full_name)
        state = ("", found) if isinstance(found, str) else (found.summary(), None)
        target = f"{plugin.module}:{plugin.attribute}"
        offers.append(Offer(plugin.name, plugin.package, plugin.kind, target, *state))
    return offers


def _installed() -> dict[str, plugins.Plugin]:
    """One that shares its name with another is called `PACKAGE:NAME`."""
    offered = plugins.of_kind(plugins.EXPERIMENTS)
    uses = Counter([*_FILES, *(plugin.name for plugin in offered)])
    return {
        plugin.name if uses[plugin.name] == 1 else plugin.full_name: plugin for plugin in offered
    }


def _plugin(name: str) -> plugins.Plugin | None:
    named = _installed()
    return named.get(name) or next((p for p in named.values() if p.full_name == name), None)


def _first_line(file: Path) -> str:
    return (ast.get_docstring(ast.parse(file.read_bytes())) or "").partition("\n")[0]
