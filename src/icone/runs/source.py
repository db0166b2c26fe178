"""Keeping a copy of an experiment's code in a run, and running that copy again."""

import importlib
import shutil
from pathlib import Path
from types import ModuleType
from typing import Any

from icone.declared import UndefinedType, UnusablePlugin, declared_class, undefined
from icone.errors import IconeError
from icone.evolution import Change, Experiment
from icone.evolution.user_code import (
    declared_parts,
    defining_modules,
    import_root,
    local_modules,
    module_file,
    named_files,
    outside_parts,
    reached_roots,
    user_classes,
)
from icone.runs.contents import SOURCE
from icone.runs.experiment_files import run_file, run_text
from icone.runs.file_settings import file_values
from icone.runs.helper_modules import enclosing_copy
from icone.worlds.external.simulator import Simulator, recalling

LARGEST_COPIED_BYTES = 64 * 2**20
_OWN = Path(__file__).resolve().parents[1]


class ReachesOutside(UndefinedType):
    """A run that is only viewed gives no task that could start its program or open its socket."""


def keep_copy(folder: Path, experiment: Experiment, source: ModuleType | None) -> dict[str, Any]:
    """Copy the experiment's code into a run. Returns the facts that the run keeps of it."""
    classes = user_classes(experiment)
    defining = defining_modules(classes)
    code = _code_files(source, defining)
    copies, originals, texts = _with_data_files(code), dict[str, str](), dict[str, str]()
    names = {file: name for name, file in copies.items()}
    for name, file in copies.items():
        (folder / SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / SOURCE / name)
        if file in code:
            texts[name] = file.read_bytes().decode(errors="surrogateescape")
            originals |= {name: str(file)} if not file.is_relative_to(_OWN) else {}
    # An installed experiment file is not importable under the name by which it was run.
    files = [Path(str(m.__file__)) if m is source else module_file(m) for m in defining]
    kept = {
        "main": names.get(Path(str(source.__file__))) if source else None,
        "originals": originals,
        "files": [names[file] for file in files if file in names],
        "modules": [m.__name__ for m in defining if m.__spec__ and not module_file(m)],
        "classes": [cls.type_name() for cls in classes],
        "settings": file_values(source),
    }
    # When the source runs again, its simulator may have moved, or be a robot that is busy or off.
    told = [part.told() for part in outside_parts(experiment.task) if isinstance(part, Simulator)]
    return {"source": kept | ({"simulator": told[0]} if told else {}), "texts": texts}


def _code_files(source: ModuleType | None, defining: list[ModuleType]) -> dict[Path, Path]:
    """Each with the folder from which it is imported. A package from elsewhere is a library."""
    own = [source, *defining] if source else defining
    homes, reached = list(filter(None, map(import_root, own))), reached_roots(own)
    code: dict[Path, Path] = {}
    for module, file in local_modules([*homes, *reached]).items():
        if not module.__spec__ and module not in own and module.__name__ != "__main__":
            continue  # Another experiment's file has been run in this process.
        if copy := enclosing_copy(file):
            code |= {file: copy} if any(root.is_relative_to(copy) for root in reached) else {}
        elif home := next((root for root in homes if file.is_relative_to(root)), None):
            code[file] = home
        elif file.parent in reached and module.__name__ == file.stem:
            code[file] = file.parent
    if source and not module_file(source):
        installed = Path(str(source.__file__))
        code[installed] = installed.parent
    return code


def _with_data_files(code: dict[Path, Path]) -> dict[str, Path]:
    """These files and those that they name, by the names of their copies."""
    found: dict[str, Path] = {}
    for module, root in code.items():
        for file in module, *named_files(module):
            if file.is_relative_to(root) and file.stat().st_size < LARGEST_COPIED_BYTES:
                name = file.relative_to(code.get(file, root)).as_posix()
                if found.setdefault(name, file) != file:
                    both = f"{found[name]} and {file}"
                    raise IconeError(f"the run cannot keep a copy of both {both}; rename one")
    return found


def define_classes(folder: Path, kept: dict[str, Any], data: Any) -> None:
    """Run the copies that define the user's classes in the experiment that `data` describes."""
    for name in kept["modules"]:
        importlib.import_module(name)
    for name in kept["files"]:
        before = list(map(declared_class, kept["classes"]))
        try:
            root, settings = folder / SOURCE, kept.get("settings", {})
            with recalling(kept.get("simulator")):
                run_file(root / name, root, settings, Path(name).parent.parts)
        except (OSError, ImportError, IconeError) as error:
            # Only the classes are needed, not the files from which the rest was built.
            if list(map(declared_class, kept["classes"])) == before:
                _need_plugins(data)
                raise IconeError(f"cannot run {folder / SOURCE / name}: {error}") from None


def refuse_code(value: object) -> None:
    """For a run that is only viewed: raise if using this would execute or start anything."""
    for part in declared_parts(value):
        if isinstance(part, Change) and part.code is not None:
            raise UndefinedType(part.code_class, "the run has code of its own for the fitness")
        if part.reaches_outside:
            raise ReachesOutside(type(part).__name__, f"the run's task uses {part}")


def _need_plugins(data: Any) -> None:
    """A package's name helps more than that of the module which could not be imported."""
    if isinstance(data, dict):
        if isinstance(error := undefined(str(data.get("type"))), UnusablePlugin):
            raise error from None
        data = list(data.values())
    for item in data if isinstance(data, list) else ():
        _need_plugins(item)


def load_code(
    folder: Path, kept: dict[str, Any], code: str, sent_from: str | None = None
) -> tuple[ModuleType, Exception | None]:
    """Run new code for the fitness as if it stood in the run's source.

    Also returns what kept it from ending, if that may be no more than a missing file.
    """
    name = kept.get("main") or next(iter(kept["files"]), "fitness.py")
    with recalling(kept.get("simulator")):
        return run_text(code, folder / SOURCE, Path(name), kept.get("settings", {}), sent_from)
