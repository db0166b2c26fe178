"""The commands that make, continue and judge runs."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated, Any

import typer

from icone.assignments import parse_settings
from icone.cli.options import (
    AsJson,
    Cluster,
    Force,
    Generations,
    RunFolder,
    Settings,
    WorkerCount,
    refuse_existing,
)
from icone.cli.output import reporting, table
from icone.errors import IconeError

if TYPE_CHECKING:
    from icone.runs import Run

Detach = Annotated[bool, typer.Option("--detach", help="Evolve in the background, and return.")]
Paused = Annotated[bool, typer.Option("--paused", help="Wait for steer --step or --continue.")]


def run(
    experiment: Annotated[
        str, typer.Argument(metavar="EXPERIMENT", help="A built-in name, or a Python file.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A new folder. By default, in runs/.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same run.")] = 0,
    start: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="RUN[@GENERATION]", help="Start from a run or a network file."
        ),
    ] = None,
    schedule: Annotated[
        Path | None, typer.Option(metavar="F.json", help="Make the changes of an exported log.")
    ] = None,
    generations: Generations = None,
    workers: WorkerCount = None,
    cluster: Cluster = None,
    settings: Settings = None,
    detach: Detach = False,
    paused: Paused = False,
    as_json: AsJson = False,
) -> None:
    """Evolve an experiment."""
    from icone.workflow import detached, evolve

    with reporting(as_json) as report:
        done = (detached.start if detach else evolve)(
            experiment,
            out,
            seed=seed,
            start=start,
            schedule=schedule,
            generations=generations,
            workers=workers,
            cluster=cluster,
            paused=paused,
            settings=parse_settings(settings),
        )
        report(*_summary(done))


def resume(
    folder: RunFolder,
    generations: Generations = None,
    workers: WorkerCount = None,
    cluster: Cluster = None,
    settings: Settings = None,
    detach: Detach = False,
    paused: Paused = False,
    as_json: AsJson = False,
) -> None:
    """Continue a run, exactly as if it had never stopped."""
    from icone import workflow
    from icone.workflow import detached

    with reporting(as_json) as report:
        done = (detached.resume if detach else workflow.resume)(
            folder,
            generations=generations,
            workers=workers,
            cluster=cluster,
            paused=paused,
            settings=parse_settings(settings),
        )
        report(*_summary(done))


def show(folder: RunFolder, as_json: AsJson = False) -> None:
    """Summarise a run, and bring its report up to date. None of the run's code is executed."""
    from icone.runs import Run
    from icone.workflow.judge import refresh_report

    with reporting(as_json) as report:
        found = Run(folder)
        try:
            refresh_report(found)
        except IconeError as error:
            typer.echo(f"icone: the report is not up to date: {error}", err=True)
        report(*_summary(found))


def score(
    folder: RunFolder,
    trials: Annotated[int | None, typer.Option(help="How many trials.")] = None,
    steps: Annotated[int | None, typer.Option(help="The length of each.")] = None,
    seed: Annotated[int | None, typer.Option(help="Another seed gives other trials.")] = None,
    settings: Settings = None,
    record: Annotated[
        Path | None, typer.Option(metavar="F.npz", help="Save every step of every trial.")
    ] = None,
    video: Annotated[
        Path | None, typer.Option(metavar="F", help="Film the first trial: .gif, .webp or .mp4.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Judge a run's champion on fresh trials."""
    from icone import workflow

    refuse_existing(record, video, force=force)
    with reporting(as_json) as report:
        values = parse_settings(settings)
        result = workflow.score(
            folder,
            trials=trials,
            steps=steps,
            seed=seed,
            settings=values,
            record=record,
            video=video,
        )
        columns = {"fitness": result.trial_fitness, **result.metrics}
        if result.mujoco:
            columns |= {f"{name} in MuJoCo": v for name, v in result.mujoco.metrics.items()}
        rows = [[name, *(f"{f(v):.5g}" for f in (fmean, min, max))] for name, v in columns.items()]
        lines = table([["", "mean", "least", "greatest"], *rows], right=(1, 2, 3))
        report(result._asdict(), [*result.sentences(), *lines])


def _summary(found: "Run") -> tuple[dict[str, Any], Iterator[str]]:
    from icone.analysis.run_summary import facts
    from icone.workflow.judge import verdicts

    def lines() -> Iterator[str]:
        yield f"{found.name} in {found.path}"
        yield from table(facts(found).items())
        yield from (f"{sentence}." for sentence in (found.status, *verdicts(found)))
        if found.status.alive:
            yield f"Watch and steer it with: icone studio {found.path}"
        if report:
            yield f"Report: {report}"

    report = str(found.report) if found.report.exists() else None
    return found.summary._asdict() | {
        "run": str(found.path),
        "report": report,
        "state": found.status.state,
    }, lines()
