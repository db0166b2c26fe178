"""Finding an experiment by its built-in name or its file."""

import os
from pathlib import Path
from types import ModuleType

from icone.evolution import Experiment
from icone.runs.source import load_file
from icone.zoo.catalogue import experiment_file


def load_experiment(name: str | os.PathLike[str]) -> Experiment:
    """A built-in experiment, or the one that a Python file defines. The file is executed."""
    return find_experiment(name)[0]


def find_experiment(name: str | os.PathLike[str]) -> tuple[Experiment, ModuleType]:
    path = Path(name)
    return load_file(path if path.suffix.lower() == ".py" else experiment_file(str(name)))
