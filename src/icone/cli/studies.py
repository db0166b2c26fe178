"""The command that makes many runs and compares them."""

from pathlib import Path
from typing import Annotated

import typer

from icone.assignments import parse_settings
from icone.cli.options import AsJson, Cluster, Generations, Settings, WorkerCount
from icone.cli.output import reporting, table


def study(
    experiments: Annotated[
        list[str], typer.Argument(metavar="EXPERIMENT", help="Built-in names, or Python files.")
    ],
    seeds: Annotated[int, typer.Option(help="How many runs of each: seeds 1 to this.")] = 10,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A study's folder, new or not. By default, in studies/."),
    ] = None,
    generations: Generations = None,
    settings: Settings = None,
    grid: Annotated[
        list[str] | None, typer.Option(metavar="KEY=A,B,...", help="Try each value of a setting.")
    ] = None,
    goal: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RULE",
            help="What counts as success, such as 'far: distance >= 3'. By default, the task says.",
        ),
    ] = None,
    workers: WorkerCount = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Evolve experiments many times and compare them. The same command continues a study."""
    import icone
    from icone.analysis.study.tables import overview, tables

    with reporting(as_json) as report:
        values = parse_settings(settings)
        values |= {} if generations is None else {"generations": generations}
        done = icone.study(
            experiments,
            out,
            seeds=seeds,
            settings=values,
            grid=parse_settings(grid),
            goals=goal or (),
            workers=workers,
            cluster=cluster,
        )
        rows = tables(done)
        data = {"study": str(done.path), "report": str(done.report), "goals": done.goals}
        lines = [*table(overview(done)), f"Report: {done.report}"]
        report(data | {"summary": rows["summary"], "runs": rows["runs"]}, lines)
