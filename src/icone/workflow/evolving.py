"""Evolving an experiment into a run, and going on with one."""

import os
import sys
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from icone.declared import keeping_classes
from icone.errors import IconeError
from icone.evolution import Change, Experiment, Generation
from icone.evolution.loop import Evolution
from icone.evolution.settings import settings_of
from icone.evolution.user_code import user_classes
from icone.evolution.workers import local_workers
from icone.runs import Run
from icone.runs.evolving import advance, locked, new_run
from icone.runs.source import stop_if_loading
from icone.runs.starting import Start, started_from
from icone.workflow.experiments import find_experiment
from icone.workflow.judge import conclude
from icone.workflow.progress import progress_display

Location = str | os.PathLike[str]


def evolve(
    experiment: Experiment | Location,
    out: Location | None = None,
    *,
    seed: int = 0,
    start: Start | None = None,
    generations: int | None = None,
    workers: int | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: bool = True,
    report: bool = True,
    on_generation: Callable[[Generation], None] | None = None,
) -> Run:
    """Evolve an experiment, or the built-in one or file of that name, into a new folder.

    `workers` is one for each core by default, and never affects the result. `settings` takes
    the keys of `--set`. Without `out`, the run goes into the next free `runs/NAME-N`.
    `start` is a run, `"RUN@GENERATION"`, a network or its file: what was evolved there is put
    under this experiment's mask.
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
    carried = None
    if start is not None:
        experiment, carried = started_from(start, experiment)
    free = (path for n in count(1) if not (path := Path("runs", f"{name}-{n}")).exists())
    folder = next(free) if out is None else Path(out)
    with (
        local_workers(workers, user_classes(experiment)) as pool,
        new_run(folder, experiment, seed, name, source, carried) as (run, stored),
    ):
        for note in run.start_notes if progress else ():
            print(f"{note}.", file=sys.stderr)
        _drive(run, Evolution(stored, seed, pool), progress, report, on_generation)
    return run


@keeping_classes()
def resume(
    run: Run | Location,
    *,
    generations: int | None = None,
    workers: int | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: bool = True,
    report: bool = True,
    on_generation: Callable[[Generation], None] | None = None,
) -> Run:
    """Go on with a run, exactly as if it had never stopped. `generations` is the new total.

    If the experiment has classes of its own, the run's copy of their source is executed.
    """
    stop_if_loading(None)
    run = run if isinstance(run, Run) else Run(run)
    with locked(run.path):
        experiment = run.experiment()
        with local_workers(workers, user_classes(experiment)) as pool:
            evolution = Evolution(experiment, run.seed, pool, run.checkpoint())
            if generations is not None and generations < evolution.at.generations:
                done = f"the run has {evolution.at.generations} already"
                raise IconeError(
                    f"generations cannot be {generations}: it is the total, and {done}"
                )
            if values := _settings(settings, generations):
                _request(evolution, values)
            _drive(run, evolution, progress, report, on_generation)
    return run


def _request(evolution: Evolution, values: dict[str, Any]) -> None:
    """A change is stored with the next generation, so there has to be one."""
    before = evolution.experiment
    evolution.request(Change(set=values))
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
) -> None:
    done, total = evolution.at.generations, evolution.experiment.generations
    with progress_display(done, total, shown=progress) as show:

        def tell(generation: Generation) -> None:
            show(generation)
            if on_generation:
                on_generation(generation)

        try:
            advance(run, evolution, tell)
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"Continue with: icone resume {run.path}")
            raise
    conclude(run, evolution.experiment if report else None, evolution.workers)
