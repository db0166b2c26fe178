"""Making an experiment file import its own helper modules, whatever this process has run before.

Python keeps one module of each name, be it another experiment's, a run's copy, or edited since.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import NamedTuple
from weakref import WeakKeyDictionary

from icone.declared import keeping_classes
from icone.errors import IconeError, listing
from icone.evolution.user_code import local_modules, module_file, reached_roots
from icone.runs.contents import SOURCE
from icone.runs.database import FILE_NAME


class _Origin(NamedTuple):
    file: Path
    content: bytes | None
    """As it was imported."""
    copy: Path | None
    """The source folder of the run in which it lies."""


class _CopiesFirst:
    """The file may put the folder from which a copy was taken first on the path."""

    def __init__(self, root: Path) -> None:
        self._root = root if enclosing_copy(root) else None

    def find_spec(self, name: str, package_path: object, _: object = None, /) -> ModuleSpec | None:
        if self._root and not package_path and (self._root / f"{name}.py").is_file():
            return PathFinder.find_spec(name, [str(self._root)])
        return None


_origins: WeakKeyDictionary[ModuleType, _Origin] = WeakKeyDictionary()
"""Of the modules that experiment files have imported."""


@contextmanager
def importing_from(root: Path) -> Iterator[None]:
    """For a file that runs in this folder."""
    _forget_strangers(root.resolve())
    before = set(sys.modules)
    sys.path.insert(0, str(root))
    sys.meta_path.insert(0, finder := _CopiesFirst(root))
    try:
        yield
    finally:
        sys.path.remove(str(root))
        sys.meta_path.remove(finder)
        for name, module in list(sys.modules.items()):
            if name not in before and (file := module_file(module)) and module.__spec__:
                _origins[module] = _Origin(file, _content(file), enclosing_copy(file))


@contextmanager
def keeping_code() -> Iterator[None]:
    """What a run's copy of its source defines in this block gives its name back afterwards."""
    before = dict(sys.modules)
    try:
        with keeping_classes():
            yield
    finally:
        _forget([module for module, origin in list(_origins.items()) if origin.copy])
        sys.modules.update(before)


def helpers_of(source: ModuleType | None) -> set[ModuleType]:
    near = local_modules(reached_roots([source] if source else []))
    return {module for module in near if module.__spec__ and _is_current(module)}


def refuse_namesakes(helpers: set[ModuleType]) -> None:
    """For experiments that are needed side by side, after the last has been loaded."""
    if names := sorted({module.__name__ for module in helpers if not _is_current(module)}):
        both = f"two experiments each have a module {listing(names)}"
        raise IconeError(f"{both}, and one process cannot hold both; rename one")


def enclosing_copy(path: Path) -> Path | None:
    folders = (folder for folder in (path, *path.parents) if folder.name == SOURCE)
    return next((folder for folder in folders if (folder.parent / FILE_NAME).exists()), None)


def _forget_strangers(root: Path) -> None:
    """If one module is wrong, so are those that may have taken something from it."""
    names, suspects = {path.stem for path in root.glob("*")} - {"__main__"}, {}
    for name, module in list(sys.modules.items()):
        origin = _origins.get(module) if isinstance(module, ModuleType) else None
        if origin or (name.partition(".")[0] in names and module_file(module)):
            suspects[module] = _file_for(name, root)
    if wrong := [module for module, own in suspects.items() if _is_wrong(module, own, root)]:
        here = {module: own for module, own in suspects.items() if own}
        _forget(wrong + [m for m, own in here.items() if m in _origins or own != module_file(m)])


def _is_wrong(module: ModuleType, own: Path | None, root: Path) -> bool:
    """`own` is the file that the folder has for a module of this name."""
    if (origin := _origins.get(module)) is None:  # The user has imported it.
        return own is not None and _content(own) != _content(Path(str(module.__file__)))
    if origin.copy not in (None, root):
        return True
    # A run's copy is as good as the module from which it was made.
    if own not in (None, origin.file) and not enclosing_copy(root):
        return True
    return any(_content(file) != origin.content for file in (origin.file, own) if file)


def _file_for(name: str, root: Path) -> Path | None:
    place = root.joinpath(*name.split("."))
    files = place / "__init__.py", place.with_suffix(".py")
    return next((file.resolve() for file in files if file.is_file()), None)


def _forget(modules: list[ModuleType]) -> None:
    """With their packages, which hold them too."""
    packages = {m.__name__.partition(".")[0] for m in modules if _is_current(m)}
    for name in [name for name in list(sys.modules) if name.partition(".")[0] in packages]:
        del sys.modules[name]


def _is_current(module: ModuleType) -> bool:
    return sys.modules.get(module.__name__) is module


def _content(file: Path) -> bytes | None:
    with suppress(OSError):
        return file.read_bytes()
    return None
