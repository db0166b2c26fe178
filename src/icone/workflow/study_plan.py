"""The arms of a study: each experiment with each point of the grid, and a folder for it."""

import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from icone.analysis.study.results import ARM, Arm, assignments, read_record
from icone.declared import to_data
from icone.errors import IconeError, listing
from icone.evolution import Experiment
from icone.formats.files import write_whole
from icone.runs import Run, database
from icone.runs.helper_modules import helpers_of, refuse_namesakes
from icone.variation.mask_test import maximal_network, search_space, unmasked_maximum
from icone.workflow.experiments import find_experiment
from icone.workflow.study_fingerprint import fingerprint, text_hash

MAX_ARMS = 10_000
_LONGEST_FOLDER_NAME = 100
Named = Experiment | str | os.PathLike[str]
Experiments = Named | Sequence[Named] | Mapping[str, Named]


class Planned(NamedTuple):
    name: str
    settings: dict[str, Any]
    experiment: Experiment
    source: ModuleType | None
    fingerprint: str

    @property
    def folder_name(self) -> str:
        """Readable where it can be. The hash keeps arms apart where it cannot."""
        exact = ",".join([self.name, *sorted(assignments(to_data(self.settings)))])
        plain = re.sub(r"[^a-z0-9_=,.-]|^\.", "_", exact.lower())[:_LONGEST_FOLDER_NAME]
        return plain if plain == exact else f"{plain}-{text_hash(exact)[:8]}"


def by_name(experiments: Experiments) -> dict[str, Named]:
    if isinstance(experiments, Mapping):
        named = [(str(name), each) for name, each in experiments.items()]
    else:
        listed: Any = experiments if isinstance(experiments, list | tuple) else [experiments]
        named = [(_name(each), each) for each in listed]
    if not named:
        raise IconeError("a study needs at least one experiment")
    names = [name for name, _ in named]
    if repeated := [name for name in dict(named) if names.count(name) > 1]:
        advice = "rename the files, or in Python give a dict of names and experiments"
        raise IconeError(f"several experiments are called {listing(repeated)}; {advice}")
    return dict(named)


def plan(
    experiments: Mapping[str, Named], settings: Mapping[str, Any], grid: Mapping[str, Any]
) -> list[Planned]:
    """Load and verify every arm, so that a mistake shows before anything has run."""
    if both := [key for key in grid if key in settings]:
        raise IconeError(f"{listing(both)} is both set and in the grid; choose one")
    axes = {key: _values(key, values) for key, values in grid.items()}
    if (count := len(experiments) * math.prod(map(len, axes.values()))) > MAX_ARMS:
        raise IconeError(f"a study has at most {MAX_ARMS:,} arms, and this one {count:,}")
    arms, helpers = {}, set[ModuleType]()
    for (name, given), *point in product(experiments.items(), *axes.values()):
        values = {**settings, **dict(zip(axes, point, strict=True))}
        if isinstance(given, Experiment):
            experiment, source = given.with_settings(values), None
        else:
            experiment, source = find_experiment(given, values)
        helpers |= helpers_of(source)
        refuse_namesakes(helpers)
        experiment.verify()
        arm = Planned(name, values, experiment, source, fingerprint(experiment))
        arms[arm.folder_name] = arm
    return list(arms.values())


def open_arm(study: Path, arm: Planned) -> Path:
    """The arm's folder. Runs that are there already must be of the very same experiment."""
    folder = study / arm.folder_name
    if (folder / ARM).exists() and any(folder.glob("seed-*")):
        if not _is_unchanged(arm, folder):
            advice = "delete that folder, rename the experiment, or choose another study"
            raise IconeError(f"{arm.name} has changed since its runs in {folder}; {advice}")
        return folder
    net = arm.experiment.networks[0]
    masked, unmasked = search_space(maximal_network(net)), unmasked_maximum(net)
    record = Arm(
        experiment=arm.name,
        settings=to_data(arm.settings),
        place=sum(entry.is_dir() for entry in study.iterdir()),
        fingerprint=arm.fingerprint,
        free_values=masked.free_biases + masked.free_weights,
        unmasked_values=unmasked.free_biases + unmasked.free_weights,
    )
    write_whole(folder / ARM, record.model_dump_json(exclude_unset=True))
    return folder


def _is_unchanged(arm: Planned, folder: Path) -> bool:
    """An earlier version of icone may have made the runs."""
    recorded = read_record(Arm, folder / ARM).fingerprint
    stored = (Run(f.parent).fact("experiment") for f in folder.glob(f"seed-*/{database.FILE_NAME}"))
    return recorded == arm.fingerprint or any(
        recorded == fingerprint(arm.experiment, each) for each in stored
    )


def _name(experiment: object) -> str:
    if isinstance(experiment, str | os.PathLike):
        return Path(experiment).stem
    if not isinstance(experiment, Experiment):
        raise IconeError(f"a study takes experiments or their names, not {experiment!r}")
    return "experiment"


def _values(key: str, values: Any) -> list[Any]:
    several = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
    # NumPy's numbers, as from linspace, become plain ones.
    listed = [v.item() if hasattr(v, "item") else v for v in (values if several else [values])]
    if not listed:
        raise IconeError(f"the grid has no value for {key}")
    return listed
