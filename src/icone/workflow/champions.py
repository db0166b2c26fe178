"""Finding runs, and taking their champions with the task to analyse them in."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from icone.analysis.pruning import TOLERANCE, TRIALS, Pruned, prune_network
from icone.analysis.study import Study
from icone.errors import IconeError
from icone.network import Network
from icone.runs import Run, database
from icone.runs.helper_modules import keeping_code
from icone.runs.run import Location, as_run
from icone.worlds import AnyTask

Source = Run | Study | Location


def find_runs(sources: Source | Iterable[Source]) -> list[Path]:
    """Each run that is named, and the finished runs under each other folder, such as a study."""
    found: dict[Path, Path] = {}
    for source in [sources] if isinstance(sources, Run | Study | str | os.PathLike) else sources:
        folder = source.path if isinstance(source, Run | Study) else Path(source)
        runs = [folder]
        if not (folder / database.FILE_NAME).is_file():
            inside = sorted(file.parent for file in folder.rglob(database.FILE_NAME))
            if not (runs := [run for run in inside if Run(run).summary.stopped]):
                raise IconeError(f"{folder} is no run, and holds no finished run")
        for run in runs:
            found.setdefault(run.resolve(), run)
    if not found:
        raise IconeError("there is nothing to analyse; name at least one run or study")
    return list(found.values())


def task_and_champion(run: Run, settings: Mapping[str, Any] | None) -> tuple[AnyTask, Network]:
    """If the experiment has classes of its own, the run's copy of their source is executed."""
    return run.experiment_at().changed(settings or {}).task, run.champion


@keeping_code()
def prune(
    run: Run | Location,
    *,
    tolerance: float = TOLERANCE,
    trials: int = TRIALS,
    seed: int = 0,
    settings: Mapping[str, Any] | None = None,
) -> Pruned:
    """A run's champion without what does not matter to its fitness. The run is left as it is.

    `tolerance` is the share of the champion's gain over idle motors that may be lost.
    """
    task, net = task_and_champion(as_run(run), settings)
    return prune_network(task, net, tolerance=tolerance, trials=trials, seed=seed)
