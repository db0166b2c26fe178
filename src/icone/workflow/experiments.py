"""Finding an experiment by its name or its file."""

import os
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from icone.evolution import Experiment
from icone.runs.experiment_files import load_file
from icone.runs.file_settings import unclaimed
from icone.zoo.catalogue import blaming_plugin, experiment_file


def load_experiment(
    name: str | os.PathLike[str], settings: Mapping[str, Any] | None = None
) -> Experiment:
    """An experiment from `icone list`, or the one that a Python file defines, which is executed.

    `settings` takes the keys of `--set`, among them those that the file asks for by `setting`.
    """
    return find_experiment(name, settings)[0]


def find_experiment(
    name: str | os.PathLike[str], settings: Mapping[str, Any] | None = None
) -> tuple[Experiment, ModuleType]:
    if Path(name).suffix.lower() == ".py":
        experiment, module = load_file(Path(name), settings)
    else:
        with blaming_plugin(str(name)):
            experiment, module = load_file(experiment_file(str(name)), settings)
    rest = unclaimed(settings or {}, module)
    return experiment.with_settings(rest) if rest else experiment, module
