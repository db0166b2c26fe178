"""Evolving an experiment into a run, and going on with one."""

import math
import os
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from itertools import count
from pathlib import Path
from typing import Any

from icone.errors import IconeError
from icone.evolution import Change, Experiment, Generation
from icone.evolution.executing import stop_if_loading
from icone.evolution.loop import Evolution
from icone.evolution.settings import settings_of
from icone.evolution.user_code import user_classes
from icone.evolution.vetting import vet
from icone.evolution.workers import ClusterAddress, open_workers
from icone.runs import Run, database
from icone.runs.evolving import advance, new_run
from icone.runs.experiment_files import load_scheduled_code
from icone.runs.file_settings import unclaimed
from icone.runs.helper_modules import keeping_code
from icone.runs.locking import locked
from icone.runs.messages import mail
from icone.runs.run import Location, as_run
from icone.runs.schedules import load_schedule
from icone.runs.signals import terminating
from icone.runs.source_edits import undo_edits
from icone.runs.starting import Start, started_from
from icone.runs.status import note_state
from icone.workflow.experiments import find_experiment
from icone.workflow.judge import conclude
from icone.workflow.progress import progress_display


@terminating()
def evolve(
    experiment: Experiment | Location,
    out: Location | None = None,
    *,
    seed: int = 0,
    start: Start | None = None,
    schedule: Sequence[Change] | Run | Location | None = None,
    generations: int | None = None,
    workers: int | None = None,
    cluster: ClusterAddress | None = None,
    settings: Mapping[str, Any] | None = None,
    paused: bool = False,
    progress: bool = True,
    report: bool = True,
    on_generation: Callable[[Generation], None] | None = None,
) -> Run:
    """Evolve an experiment, or the built-in one or file of that name, into a new folder.

    `workers` is one for each core by default, and never affects the result. `settings` takes
    the keys of `--set`. Without `out`, the run goes into the next free `runs/NAME-N`.
    `start` is a run, `"RUN@GENERATION"`, a network or its file: what was evolved there is put
    under this experiment's mask. `schedule` replaces the experiment's: changes, an exported log,
    or a run whose log that is. A `paused` run waits for `steer`.
    """
    stop_if_loading(experiment)
    source, name = None, Path(out or "experiment").resolve().name
    if not isinstance(experiment, Experiment):
        if not isinstance(experiment, str | os.PathLike):
            raise IconeError(f"evolve takes an Experiment or its name, not {experiment!r}")
        name = Path(experiment).stem
        experiment, source = find_experiment(experiment, _settings(settings, generations))
    else:
        experiment = experiment.with_settings(_settings(settings, generations))
    if schedule is not None:
        given = (
            load_schedule(schedule) if isinstance(schedule, Run | str | os.PathLike) else schedule
        )
        load_scheduled_code(given, source)
        values = unclaimed(_settings(settings, generations), source)
        experiment = experiment.but(schedule=given).with_settings(values)
    carried = None
    if start is not None:
        experiment, carried = started_from(start, experiment)
    folder = free_folder(name) if out is None else Path(out)
    with (
        open_workers(workers, cluster, user_classes(experiment)) as pool,
        new_run(folder, experiment, seed, name, source, carried) as (run, stored),
    ):
        for note in run.start_notes if progress else ():
            print(f"{note}.", file=sys.stderr)
        evolution = Evolution(stored, seed, pool, run.checkpoint())
        _drive(run, evolution, progress, report, on_generation, paused)
    return run


def free_folder(name: str) -> Path:
    return next(path for n in count(1) if not (path := Path("runs", f"{name}-{n}")).exists())


@keeping_code()
@terminating()
def resume(
    run: Run | Location,
    *,
    generations: int | None = None,
    workers: int | None = None,
    cluster: ClusterAddress | None = None,
    settings: Mapping[str, Any] | None = None,
    paused: bool = False,
    progress: bool = True,
    report: bool = True,
    on_generation: Callable[[Generation], None] | None = None,
) -> Run:
    """Go on with a run, exactly as if it had never stopped. `generations` is the new total.

    If the experiment has classes of its own, the run's copy of their source is executed.
    """
    stop_if_loading(None)
    run = as_run(run)
    with locked(run.path):
        for note in undo_edits(run):
            warnings.warn(note, stacklevel=1)
        run.check_changeable(settings or {}, experiment := run.experiment())
        with open_workers(workers, cluster, user_classes(experiment)) as pool:
            evolution = Evolution(experiment, run.seed, pool, run.checkpoint())
            if generations is not None and generations < evolution.at.generations:
                done = f"the run has {evolution.at.generations} already"
                raise IconeError(
                    f"generations cannot be {generations}: it is the total, and {done}"
                )
            change = Change(set=values) if (values := _settings(settings, generations)) else None
            if change and not mail(run.folder):
                _check(evolution, change)
            _drive(run, evolution, progress, report, on_generation, paused, change)
    return run


def _check(evolution: Evolution, change: Change) -> None:
    """A change is stored with the next generation, so there has to be one."""
    vet(evolution, change)
    before, evolution = evolution.experiment, copy(evolution)
    evolution.request(change)
    after = evolution.experiment.but(generations=before.generations)
    if (reason := evolution.stop_reason()) and settings_of(after) != settings_of(before):
        raise IconeError(
            f"the settings would have no effect, since the run stops at once: {reason}; "
            "lift that limit too, as with --generations"
        )


def _settings(settings: Mapping[str, Any] | None, generations: int | None) -> dict[str, Any]:
    return {**(settings or {}), **({} if generations is None else {"generations": generations})}


def _drive(
    run: Run,
    evolution: Evolution,
    progress: bool,
    report: bool,
    on_generation: Callable[[Generation], None] | None,
    paused: bool,
    change: Change | None = None,
) -> None:
    done, total = evolution.at.generations, evolution.experiment.generations
    with progress_display(done, total, shown=progress) as display:

        def tell(generation: Generation) -> None:
            display.show(generation)
            if on_generation:
                on_generation(generation)

        try:
            finished = advance(run, evolution, tell, display.say, paused=paused, change=change)
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"Continue with: icone resume {run.path}")
            raise
    if finished and max(history := run.history) == -math.inf:
        reason = (
            f"no individual of {len(history):,} generations had a finite fitness: in some trial of "
            "each, the fitness was NaN or infinite, or the simulation went unstable"
        )
        with database.connect(run.folder) as db:
            note_state(db, "failed", reason)
        raise IconeError(reason)
    if evolution.at.generations:
        conclude(run, evolution.experiment if report else None, evolution.workers)
