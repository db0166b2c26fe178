"""Running an experiment file, or new code for its fitness, among the modules beside it."""

import hashlib
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from icone.errors import IconeError
from icone.evolution import Change, Experiment, fitness_code
from icone.evolution.executing import execute
from icone.runs.file_settings import file_values, offering
from icone.runs.helper_modules import importing_from


def load_file(
    path: Path, settings: Mapping[str, Any] | None = None
) -> tuple[Experiment, ModuleType]:
    """Run a Python file, and take what it calls `experiment`."""
    if not path.is_file():
        raise IconeError(f"there is no experiment file {path}")
    module = run_file(path, path.resolve().parent, settings or {})
    experiment = getattr(module, "experiment", None)
    if not isinstance(experiment, Experiment):
        raise IconeError(f"{path} must define experiment = icone.Experiment(task, network)")
    return experiment, module


def load_scheduled_code(schedule: Sequence[Change], source: ModuleType | None) -> None:
    """Before there is a run, it stands beside the experiment's file."""
    settings = file_values(source)
    for change in schedule:
        if source and change.code is not None:
            file = Path(str(source.__file__))
            run_text(change.code, file.parent, Path(file.name), settings, change.code_file)


def run_text(
    code: str, root: Path, name: Path, settings: Mapping[str, Any], sent_from: str | None
) -> tuple[ModuleType, Exception | None]:
    """As if it were the file `name`. Also returns an error that may be a mere missing file."""
    module = fitness_code.new_module(code)
    module.__file__, module.__package__ = str(root / name), ".".join(name.parent.parts)
    try:
        with importing_from(root), offering(settings, module):
            return fitness_code.load(code, module, sent_from), None
    except (OSError, IconeError) as error:
        return fitness_code.keep(code, module), error


def run_file(
    path: Path, root: Path, settings: Mapping[str, Any], package: Sequence[str] = ()
) -> ModuleType:
    mark = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:8]
    module = sys.modules[f"experiment_{mark}"] = ModuleType(f"experiment_{mark}")
    module.__file__, module.__package__ = str(path.resolve()), ".".join(package)
    with importing_from(root), offering(settings, module):
        execute(path.read_bytes(), str(path), module)
    return module
