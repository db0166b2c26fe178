"""The commands that read a run's past, replay it, and branch from it."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from icone.cli.options import AsJson, Cluster, Force, RunFolder, WorkerCount, refuse_existing
from icone.cli.output import reporting, table

if TYPE_CHECKING:
    from icone.runs.branches import Branch

DIFFERS = 1


def log(
    folder: RunFolder,
    export: Annotated[
        Path | None, typer.Option(metavar="F.json", help="Write it as a schedule for run.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """List the changes made to a run, and those refused or waiting."""
    from icone.formats.files import write_whole
    from icone.runs import Run, messages, schedules

    refuse_existing(export, force=force)
    with reporting(as_json) as report:
        run = Run(folder)
        changes, notes = run.changes(), list[str]()
        others = [each for each in messages.answers(folder) if each.state != "accepted"]
        if export:
            text, notes = schedules.export(run)
            write_whole(export, text)
            notes.append(f"Wrote {export}")
        rows = [
            [row["generation"], _kind(row), row["description"] + _losses(row)] for row in changes
        ]
        lines = table([["Generation", "", "Change"], *rows], right=[0]) if rows else ["No changes."]
        data = {"changes": changes, "messages": others, "notes": notes}
        report(data, [*lines, *map(str, others), *(f"{note}." for note in notes)])


def individuals(
    source: Annotated[
        str, typer.Argument(metavar="RUN[@GENERATION]", help="By default, its latest generation.")
    ],
    as_json: AsJson = False,
) -> None:
    """List a generation, best first, by the names that steer takes."""
    from icone.runs.starting import run_and_generation

    with reporting(as_json) as report:
        run, given = run_and_generation(Path(source))
        generation = run.generation(-1 if given is None else given)
        found = sorted(run.individuals(generation), key=lambda row: -row["fitness"])
        rows: list[list[object]] = [["Individual", "Fitness", "Validation", "Neurons", "Synapses"]]
        for row in found:
            scores = _score(row["fitness"]), _score(row["validation"])
            rows.append([f"{generation}:{row['number']}", *scores, row["neurons"], row["synapses"]])
        report({"generation": generation, "individuals": found}, table(rows, right=range(5)))


def fitness(
    folder: RunFolder,
    generation: Annotated[int | None, typer.Option(help="By default, the latest.")] = None,
) -> None:
    """Print a run's fitness code, to edit for steer --fitness."""
    from icone.runs import Run
    from icone.runs.fitness_source import fitness_source

    run = Run(folder)
    typer.echo(fitness_source(run, generation and run.generation(generation)), nl=False)


def replay(
    folder: RunFolder, workers: WorkerCount = None, cluster: Cluster = None, as_json: AsJson = False
) -> None:
    """Compute a run again, and report the first difference."""
    from icone.workflow import replaying

    with reporting(as_json) as report:
        result = replaying.replay(folder, workers=workers, cluster=cluster)
        report({"same": result.same, **result._asdict()}, [str(result)])
    raise typer.Exit(0 if result.same else DIFFERS)


def branch(
    source: Annotated[
        str, typer.Argument(metavar="RUN[@GENERATION]", help="A run, and the last to keep.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A new folder. By default, beside the run.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Copy a run up to a generation, to go on in another way."""
    from icone.runs import branches
    from icone.runs.starting import run_and_generation

    with reporting(as_json) as report:
        run, generation = run_and_generation(Path(source))
        new = branches.branch(run, -1 if generation is None else generation, out)
        last = len(new.history) - 1
        lines = [f"{new.path} has generations 0 to {last} of {run.path}."]
        data = {"run": str(new.path), "generation": last}
        report(data, [*lines, f"Evolve it with: icone resume {new.path}"])


def tree(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Of runs, or one run.")] = Path(
        "runs"
    ),
    as_json: AsJson = False,
) -> None:
    """List the runs in a folder, each with its branches."""
    from icone.runs import branches

    with reporting(as_json) as report:
        roots = list(map(_node, branches.tree(folder)))
        head: list[object] = ["Run", "From", "Generations", "Champion", ""]
        rows = [head, *_tree_rows(roots, 0)]
        report({"runs": roots}, table(rows, right=(1, 2, 3)) if roots else ["No runs."])


def _kind(row: dict[str, Any]) -> str:
    return "pending" if row["pending"] else "scheduled" if row["scheduled"] else "steered"


def _score(fitness: float | None) -> str:
    return "" if fitness is None else f"{fitness:.5g}"


def _losses(row: dict[str, Any]) -> str:
    return f"; individuals dropped: {row['dropped']}" if row["dropped"] else ""


def _node(node: "Branch") -> dict[str, Any]:
    now = node.run.status
    last = node.run.generations(max(now.generations - 1, 0))
    return {
        "run": str(node.run.path),
        "from": node.generation,
        "generations": now.generations,
        "champion_fitness": last[-1]["champion_fitness"] if last else None,
        "state": now.state,
        "branches": list(map(_node, node.branches)),
    }


def _tree_rows(nodes: list[dict[str, Any]], depth: int) -> Iterator[list[object]]:
    for node in nodes:
        path, fork, count, fitness, state, below = node.values()
        yield ["  " * depth + path, "" if fork is None else fork, count, _score(fitness), state]
        yield from _tree_rows(below, depth + 1)
