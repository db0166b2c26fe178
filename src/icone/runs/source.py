"""Running an experiment file, keeping a copy of it in a run, and running that copy again."""

import hashlib
import importlib
import os
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from icone.declared import (
    USER_PREFIX,
    UndefinedType,
    UnusablePlugin,
    declared_class,
    from_data,
    undefined,
)
from icone.errors import IconeError
from icone.evolution import Change, Experiment, fitness_code
from icone.evolution.executing import execute
from icone.evolution.user_code import (
    defining_modules,
    import_root,
    local_modules,
    module_file,
    named_files,
    outside_parts,
    user_classes,
)
from icone.runs.contents import SOURCE
from icone.runs.file_settings import file_settings, offering
from icone.worlds.external.simulator import Simulator, recalling

LARGEST_COPIED_BYTES = 64 * 2**20
_OWN = Path(__file__).resolve().parents[1]


class ReachesOutside(UndefinedType):
    """A run that is only viewed gives no task that could start its program or open its socket."""


def load_file(
    path: Path, settings: Mapping[str, Any] | None = None
) -> tuple[Experiment, ModuleType]:
    """Run a Python file, and take what it calls `experiment`."""
    if not path.is_file():
        raise IconeError(f"there is no experiment file {path}")
    module = _execute(path, path.resolve().parent, settings or {})
    experiment = getattr(module, "experiment", None)
    if not isinstance(experiment, Experiment):
        raise IconeError(f"{path} must define experiment = icone.Experiment(task, network)")
    return experiment, module


def keep_copy(folder: Path, experiment: Experiment, source: ModuleType | None) -> dict[str, Any]:
    """Copy the experiment's code into a run. Returns the facts that the run keeps of it."""
    classes = user_classes(experiment)
    defining = defining_modules(classes)
    roots = list(filter(None, map(import_root, [source, *defining] if source else defining)))
    code = list(local_modules(roots).values())
    if source and not module_file(source):
        code.append(Path(str(source.__file__)))
        roots.append(code[-1].parent)

    def copy_name(file: Path | None) -> Path | None:
        return next((file.relative_to(r) for r in roots if file and file.is_relative_to(r)), None)

    originals, texts = dict[str, str](), dict[str, str]()
    for file in dict.fromkeys([*code, *(data for each in code for data in named_files(each))]):
        if (name := copy_name(file)) and file.stat().st_size < LARGEST_COPIED_BYTES:
            (folder / SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / SOURCE / name)
            if file in code:
                texts[name.as_posix()] = file.read_bytes().decode(errors="surrogateescape")
                originals |= {name.as_posix(): str(file)} if not file.is_relative_to(_OWN) else {}
    main = copy_name(Path(str(source.__file__))) if source else None
    # An installed experiment file is not importable under the name by which it was run.
    files = [Path(str(m.__file__)) if m is source else module_file(m) for m in defining]
    kept = {
        "main": main and main.as_posix(),
        "originals": originals,
        "files": [name.as_posix() for file in files if (name := copy_name(file))],
        "modules": [m.__name__ for m in defining if m.__spec__ and not module_file(m)],
        "classes": [cls.type_name() for cls in classes],
        "settings": {key: asked.value for key, asked in file_settings(source).items()},
    }
    # When the source runs again, its simulator may have moved, or be a robot that is busy or off.
    told = [part.told() for part in outside_parts(experiment.task) if isinstance(part, Simulator)]
    return {"source": kept | ({"simulator": told[0]} if told else {}), "texts": texts}


def restore(folder: Path, kept: dict[str, Any], data: Any, run_code: bool) -> Experiment:
    """The experiment from its stored description, after defining the user's classes in it."""
    if kept["classes"] and not run_code:
        raise UndefinedType(kept["classes"][0].removeprefix(USER_PREFIX))
    for name in kept["modules"] if run_code else ():
        importlib.import_module(name)
    for name in kept["files"] if run_code else ():
        before = list(map(declared_class, kept["classes"]))
        try:
            root, settings = folder / SOURCE, kept.get("settings", {})
            with recalling(kept.get("simulator")):
                _execute(root / name, root, settings, Path(name).parent.parts)
        except (OSError, ImportError, IconeError) as error:
            # Only the classes are needed, not the files from which the rest was built.
            if list(map(declared_class, kept["classes"])) == before:
                _need_plugins(data)
                raise IconeError(f"cannot run {folder / SOURCE / name}: {error}") from None
    experiment: Experiment = from_data(data, folder)
    for part in () if run_code else outside_parts([experiment.task, experiment.schedule]):
        raise ReachesOutside(type(part).__name__, f"the run's task uses {part}")
    return experiment


def _need_plugins(data: Any) -> None:
    """A package's name helps more than that of the module which could not be imported."""
    if isinstance(data, dict):
        if isinstance(error := undefined(str(data.get("type"))), UnusablePlugin):
            raise error from None
        data = list(data.values())
    for item in data if isinstance(data, list) else ():
        _need_plugins(item)


def load_code(folder: Path, kept: dict[str, Any], code: str) -> tuple[ModuleType, Exception | None]:
    """Run new code for the fitness as if it stood in the run's source.

    Also returns what kept it from ending, if that may be no more than a missing file.
    """
    name = kept.get("main") or next(iter(kept["files"]), "fitness.py")
    with recalling(kept.get("simulator")):
        return _load_as(code, folder / SOURCE, Path(name), kept.get("settings", {}))


def load_scheduled_code(schedule: Sequence[Change], source: ModuleType | None) -> None:
    """Before there is a run, it stands beside the experiment's file."""
    settings = {key: asked.value for key, asked in file_settings(source).items()}
    for change in schedule:
        if source and change.code is not None:
            file = Path(str(source.__file__))
            _load_as(change.code, file.parent, Path(file.name), settings)


def _load_as(
    code: str, root: Path, name: Path, settings: Mapping[str, Any]
) -> tuple[ModuleType, Exception | None]:
    module = fitness_code.new_module(code)
    module.__file__, module.__package__ = str(root / name), ".".join(name.parent.parts)
    try:
        with _surroundings(root, settings, module):
            return fitness_code.load(code, module), None
    except (OSError, IconeError) as error:
        return fitness_code.keep(code, module), error


def _execute(
    path: Path, root: Path, settings: Mapping[str, Any], package: Sequence[str] = ()
) -> ModuleType:
    mark = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:8]
    module = sys.modules[f"experiment_{mark}"] = ModuleType(f"experiment_{mark}")
    module.__file__, module.__package__ = str(path.resolve()), ".".join(package)
    with _surroundings(root, settings, module):
        execute(path.read_bytes(), str(path), module)
    return module


@contextmanager
def _surroundings(root: Path, settings: Mapping[str, Any], module: ModuleType) -> Iterator[None]:
    sys.path.insert(0, str(root))
    try:
        with offering(settings, module):
            yield
    finally:
        sys.path.remove(str(root))
