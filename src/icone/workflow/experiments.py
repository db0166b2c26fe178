"""Finding an experiment by its built-in name or its file."""

import os
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from icone.evolution import Experiment
from icone.runs.file_settings import unclaimed
from icone.runs.source import load_file
from icone.zoo.catalogue import experiment_file


def load_experiment(
    name: str | os.PathLike[str], settings: Mapping[str, Any] | None = None
) -> Experiment:
    """A built-in experiment, or the one that a Python file defines. The file is executed.

    `settings` takes the keys of `--set`, among them those that the file asks for by `setting`.
    """
    return find_experiment(name, settings)[0]


def find_experiment(
    name: str | os.PathLike[str], settings: Mapping[str, Any] | None = None
) -> tuple[Experiment, ModuleType]:
    path = Path(name)
    path = path if path.suffix.lower() == ".py" else experiment_file(str(name))
    experiment, module = load_file(path, settings)
    rest = unclaimed(settings or {}, module)
    return experiment.with_settings(rest) if rest else experiment, module
