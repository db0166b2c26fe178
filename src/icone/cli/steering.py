"""The commands that steer a run, and that read what steering did."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from icone.cli.options import (
    AsJson,
    Cluster,
    Force,
    RunFolder,
    Settings,
    WorkerCount,
    parse_settings,
    refuse_existing,
)
from icone.cli.output import reporting, table
from icone.errors import IconeError

if TYPE_CHECKING:
    from icone.runs.branches import Branch

DIFFERS = 1


def _many(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


def _flag(name: str, help: str) -> Any:
    return typer.Option(name, help=help)


Words = list[str] | None


def steer(
    folder: RunFolder,
    settings: Settings = None,
    fitness: Annotated[Path | None, _many("FILE.py", "New code for the fitness.")] = None,
    reload: Annotated[bool, _flag("--reload", "The same from the experiment's own file.")] = False,
    code_class: Annotated[str | None, _many("NAME", "Which class of that code.", "--class")] = None,
    drop: Annotated[Words, _many("CONSTRAINT", "Remove it from every network.")] = None,
    relax: Annotated[Words, _many("CONSTRAINT:FIELD=VALUE", "Change one of its fields.")] = None,
    add: Annotated[Words, _many("OWNER:CONSTRAINT", "Such as 'leg1:Clone(\"leg0\")'.")] = None,
    edit: Annotated[Words, _many("NAME:FIELD=VALUE", "Set a field or tag of elements.")] = None,
    protect: Annotated[Words, _many("NAME", "Keep mutation from these elements.")] = None,
    unprotect: Annotated[Words, _many("NAME", "Lift their protections.", "--open")] = None,
    allow: Annotated[Words, _many("SOURCE->TARGET", "Open a pathway.")] = None,
    forbid: Annotated[Words, _many("SOURCE->TARGET", "Close one.")] = None,
    insert: Annotated[list[Path] | None, _many("NETWORK", "Let this file's network join.")] = None,
    favour: Annotated[Words, _many("GENERATION:NUMBER", "Breed from this individual.")] = None,
    remove: Annotated[Words, _many("GENERATION:NUMBER", "End its line.")] = None,
    alone: Annotated[bool, _flag("--alone", "Go on from the inserted and favoured.")] = False,
    comment: Annotated[str, _many("TEXT", "Why, for the log.", "-m", "--comment")] = "",
    pause: Annotated[bool, _flag("--pause", "Wait after this generation.")] = False,
    step: Annotated[bool, _flag("--step", "Make one generation, then pause.")] = False,
    go_on: Annotated[bool, _flag("--continue", "End a pause.")] = False,
    stop: Annotated[bool, _flag("--stop", "End after this generation.")] = False,
    wait: Annotated[bool, typer.Option(help="For the run's answer.")] = True,
    as_json: AsJson = False,
) -> None:
    """Change, pause or stop a run that is under way."""
    from icone.cli import change_words as words
    from icone.evolution import Change
    from icone.formats import load
    from icone.runs import steering

    flags = {"pause": pause, "step": step, "continue": go_on, "stop": stop}
    controls: list[Any] = [name for name, given in flags.items() if given]
    if len(controls) > 1:
        raise IconeError(f"give only one of --{' and --'.join(controls)}")
    change = Change().but(
        set=parse_settings(settings),
        code=words.code(folder, fitness, reload),
        code_class=code_class,
        drop=drop or (),
        relax=words.fields_by_name("--relax", relax),
        constrain=list(map(words.constraint, add or ())),
        edit=words.fields_by_name("--edit", edit),
        protect=protect or (),
        open=unprotect or (),
        allow=[*words.pathways(allow, 1.0), *words.pathways(forbid, 0.0)],
        insert=list(map(load, insert or ())),
        favour=list(map(words.individual, favour or ())),
        remove=list(map(words.individual, remove or ())),
        alone=alone,
        comment=comment,
    )
    with reporting(as_json) as report:
        messages = [change] * (change != Change() or not controls) + controls
        replies = [steering.steer(folder, message, wait=wait) for message in messages]
        report(replies[0]._asdict(), map(str, replies))


def status(folder: RunFolder, as_json: AsJson = False) -> None:
    """Say whether a run is evolving, paused, stopped, finished, failed or killed."""
    from icone.runs import status as looking

    with reporting(as_json) as report:
        now = looking.status(folder)
        report(now._asdict(), [f"{now}. It has {now.generations:,} generations."])


def log(
    folder: RunFolder,
    export: Annotated[Path | None, _many("F.json", "Write it as a schedule for run.")] = None,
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


def fitness(
    folder: RunFolder,
    generation: Annotated[int | None, typer.Option(help="By default, the latest.")] = None,
) -> None:
    """Print the source of a run's fitness, to edit it for steer --fitness."""
    from icone.runs import Run
    from icone.runs.fitness_source import fitness_source

    run = Run(folder)
    typer.echo(fitness_source(run, generation and run.generation(generation)), nl=False)


def replay(
    folder: RunFolder, workers: WorkerCount = None, cluster: Cluster = None, as_json: AsJson = False
) -> None:
    """Compute a run again from its log, and report the first difference."""
    from icone.workflow import replaying

    with reporting(as_json) as report:
        result = replaying.replay(folder, workers=workers, cluster=cluster)
        report({"same": result.same, **result._asdict()}, [str(result)])
    raise typer.Exit(0 if result.same else DIFFERS)


def branch(
    source: Annotated[str, typer.Argument(metavar="RUN[@GENERATION]", help="The last to keep.")],
    out: Annotated[Path | None, _many("DIR", "A new folder. By default, beside the run.")] = None,
    as_json: AsJson = False,
) -> None:
    """Copy a run up to a generation, to go on from there in another way."""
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
    folder: Annotated[Path, typer.Argument(help="A folder with runs.")] = Path("runs"),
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


def _losses(row: dict[str, Any]) -> str:
    return f"; {row['dropped']} individuals dropped" if row["dropped"] else ""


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
        score = "" if fitness is None else f"{fitness:.5g}"
        yield ["  " * depth + path, "" if fork is None else fork, count, score, state]
        yield from _tree_rows(below, depth + 1)


COMMANDS: list[Any] = [steer, status, log, fitness, replay, branch, tree]
