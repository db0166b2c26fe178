"""Running an experiment file, keeping a copy of it in a run, and running that copy again."""

import functools
import hashlib
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from icone.declared import USER_PREFIX, UndefinedType, declared_class, from_data
from icone.errors import IconeError
from icone.evolution import Experiment
from icone.evolution.user_code import (
    defining_modules,
    import_root,
    local_modules,
    module_file,
    user_classes,
)

FOLDER = "source"
LARGEST_COPIED_BYTES = 64 * 2**20
_opened: ContextVar[list[Path] | None] = ContextVar("opened", default=None)


class Source(NamedTuple):
    """An experiment file that has been run."""

    module: ModuleType
    data_files: Sequence[Path] = ()


class _Evolves(BaseException):
    """Ends a script that is being loaded at the point where it would start a run."""


def stop_if_loading(experiment: object) -> None:
    if _opened.get() is not None:
        raise _Evolves(experiment)


def load_file(path: Path) -> tuple[Experiment, Source]:
    """Run a Python file, and take what it calls `experiment`."""
    if not path.is_file():
        raise IconeError(f"there is no experiment file {path}")
    module = _new_module(path)
    opened: list[Path] = []
    try:
        with _loading(path.resolve().parent, opened):
            _execute(module, path)
    except _Evolves as stop:
        vars(module).setdefault("experiment", stop.args[0])
    experiment = getattr(module, "experiment", None)
    if not isinstance(experiment, Experiment):
        raise IconeError(f"{path} must define experiment = icone.Experiment(task, network)")
    return experiment, Source(module, opened)


def keep_copy(folder: Path, experiment: Experiment, source: Source | None) -> dict[str, Any]:
    """Copy the experiment's code into a run. Returns what `restore` needs to know."""
    classes = user_classes(experiment)
    modules = [*([source.module] if source else []), *defining_modules(classes)]
    roots = list(dict.fromkeys(filter(None, map(import_root, modules))))
    files = [*local_modules(roots).values(), *(source.data_files if source else ())]
    if source and not roots:
        roots = [(files := [Path(str(source.module.__file__))])[0].parent]

    def inside(file: Path) -> Path | None:
        return next((file.relative_to(root) for root in roots if file.is_relative_to(root)), None)

    for file in dict.fromkeys(files):
        if (name := inside(file)) and file.is_file() and file.stat().st_size < LARGEST_COPIED_BYTES:
            (folder / FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / FOLDER / name)
    own = [inside(file) for file in map(module_file, defining_modules(classes)) if file]
    return {
        "files": [name.as_posix() for name in own if name],
        "modules": [m.__name__ for m in defining_modules(classes) if _is_installed(m)],
        "classes": [cls.type_name() for cls in classes],
    }


def restore(folder: Path, kept: dict[str, Any], data: Any, run_code: bool) -> Experiment:
    """The experiment from its stored description, after defining the user's classes in it."""
    if kept["classes"] and not run_code:
        raise UndefinedType(kept["classes"][0].removeprefix(USER_PREFIX))
    for name in kept["modules"]:
        __import__(name)
    for name in kept["files"]:
        path = folder / FOLDER / name
        before = list(map(declared_class, kept["classes"]))
        try:
            with suppress(_Evolves), _loading(folder / FOLDER, []):
                _execute(_new_module(path, Path(name).parent.parts), path)
        except (OSError, IconeError):
            # Only the classes are needed, not the files from which the rest was built.
            if list(map(declared_class, kept["classes"])) == before:
                raise
    experiment: Experiment = from_data(data, folder)
    return experiment


def _is_installed(module: ModuleType) -> bool:
    return (
        module_file(module) is None
        and module.__spec__ is not None
        and module.__name__ != "__main__"
    )


def _new_module(path: Path, package: Sequence[str] = ()) -> ModuleType:
    mark = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:8]
    module = ModuleType(f"experiment_{mark}")
    module.__file__, module.__package__ = str(path.resolve()), ".".join(package)
    sys.modules[module.__name__] = module
    return module


def _execute(module: ModuleType, path: Path) -> None:
    exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))


@contextmanager
def _loading(root: Path, opened: list[Path]) -> Iterator[None]:
    """Imports find the file's neighbours, and the files that it reads are noted."""
    _watch_opening()
    token = _opened.set(opened)
    sys.path.insert(0, str(root))
    try:
        yield
    finally:
        sys.path.remove(str(root))
        _opened.reset(token)


@functools.cache
def _watch_opening() -> None:
    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and (opened := _opened.get()) is not None:
            name, mode = arguments[:2]
            is_data = isinstance(name, str | Path) and not str(name).endswith((".py", ".pyc"))
            if is_data and mode in ("r", "rb") and "site-packages" not in str(name):
                opened.append(Path(name).resolve())

    sys.addaudithook(note)
