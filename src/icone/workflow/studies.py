"""Many runs in one go: experiments × settings × seeds."""

import os
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from icone.analysis.study import Study
from icone.analysis.study.judging import check_goals
from icone.analysis.study.results import MARKER
from icone.analysis.study.tables import as_csv, tables
from icone.errors import IconeError
from icone.evolution import Experiment
from icone.evolution.executing import stop_if_loading
from icone.evolution.user_code import user_classes
from icone.evolution.workers import ClusterAddress, open_workers
from icone.formats.files import write_whole
from icone.pools.watchdog import watched
from icone.runs import database
from icone.runs.evolving import new_run
from icone.runs.helper_modules import keeping_code
from icone.runs.locking import locked
from icone.runs.signals import terminating
from icone.workflow.study_driving import Driver, Errand
from icone.workflow.study_job import StudyJob
from icone.workflow.study_plan import Experiments, Planned, by_name, open_arm, plan
from icone.worlds import Goal
from icone.worlds.any_task import distinct
from icone.worlds.goal import Goals, as_goals

MAX_SEEDS = 100_000


@terminating()
@keeping_code()
def study(
    experiments: Experiments,
    out: str | os.PathLike[str] | None = None,
    *,
    seeds: int | Iterable[int] = 10,
    settings: Mapping[str, Any] | None = None,
    grid: Mapping[str, Iterable[Any]] | None = None,
    goals: Goals = (),
    workers: int | None = None,
    cluster: ClusterAddress | None = None,
    progress: bool = True,
) -> Study:
    """Evolve each experiment with each point of the grid and each seed, one run on each core.

    A number of `seeds` means those from 1 on. `goals` say what counts as success, in place of
    the task's own. What the folder holds already is kept, continued, and part of the report.
    Without `out`, the folder is `studies/NAME`, after the first experiment. `cluster` is a Dask
    scheduler's address or a client, whose workers then make the runs.
    """
    stop_if_loading(None)
    named, chosen = by_name(experiments), _seeds(seeds)
    arms = plan(named, settings or {}, grid or {})
    wanted = [_goals(goals, arm.experiment) for arm in arms]
    folder = Path("studies", next(iter(named))) if out is None else Path(out)
    failures = []
    with open_workers(workers, cluster, ()) as pool, locked(_claimed(folder)):
        homes = [open_arm(folder, arm).resolve() for arm in arms]
        classes = [user_classes(arm.experiment) for arm in arms]
        equipped = [(pool.using(own), own) for own in classes]
        driver, total, done = Driver(pool), len(chosen) * len(arms), 0
        try:
            # Seed by seed, so that a study that is cut short still compares like with like.
            for seed in chosen:
                for arm, home, its_goals, own in zip(arms, homes, wanted, equipped, strict=True):
                    if (job := StudyJob(home / f"seed-{seed}", its_goals)).is_done():
                        done += 1
                    else:
                        _create(job.folder, arm, seed)
                        driver.add(Errand(job, *own))
            for number, (job, failure) in enumerate(driver.outcomes(), done + 1):
                failures += [failure] if failure else []
                if progress:
                    print(f"{number}/{total}  {failure or _news(job)}", file=sys.stderr)
        except KeyboardInterrupt as interrupt:
            interrupt.add_note("The same command continues the study.")
            raise
        found = write_reports(Study(folder))
    if failures:
        raise IconeError(f"{len(failures)} of {total} runs failed; the first is {failures[0]}")
    return found


def write_reports(found: Study) -> Study:
    """The HTML report and the CSV files, of all finished runs."""
    from icone.analysis.study.page import render_study  # Matplotlib is slow to import

    if found.arms:
        for name, rows in tables(found).items():
            write_whole(found.path / f"{name}.csv", as_csv(rows))
        write_whole(found.report, render_study(found))
    return found


def _seeds(seeds: int | Iterable[int]) -> Sequence[int]:
    chosen = list(dict.fromkeys(seeds)) if isinstance(seeds, Iterable) else None
    count = seeds if chosen is None else len(chosen)
    if not isinstance(count, int) or not 1 <= count <= MAX_SEEDS:
        raise IconeError(f"the number of seeds cannot be {count!r}: valid: 1 to {MAX_SEEDS:,}")
    return range(1, count + 1) if chosen is None else chosen


def _goals(given: Goals, experiment: Experiment) -> Sequence[Goal]:
    goals = as_goals(given)
    distinct("goal", [goal.label for goal in goals])
    with watched():
        check_goals(experiment, goals)
    if not (goals := goals or list(experiment.task.goals)) and experiment.target is not None:
        return [Goal("fitness", ">=", experiment.target, name="reaches the target")]
    return goals


def _claimed(folder: Path) -> Path:
    if not (folder / MARKER).exists():
        if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
            raise IconeError(f"{folder} is neither a study nor an empty folder; choose another")
        write_whole(folder / MARKER, '{"version": 1}\n')
    return folder


def _create(folder: Path, arm: Planned, seed: int) -> None:
    if not (folder / database.FILE_NAME).exists():
        # Without a database, a folder is what a kill left of this very step.
        shutil.rmtree(folder, ignore_errors=True)
        with new_run(folder, arm.experiment, seed, arm.name, arm.source):
            pass


def _news(job: StudyJob) -> str:
    result = job.result()
    met = [name for name, each in result.goals.items() if each.met]
    name = f"{job.folder.parent.name}/{job.folder.name}"
    return ", ".join([f"{name}: fitness {result.fitness:.5g}", *met])
