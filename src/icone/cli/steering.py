"""The commands that steer a run, and say how it stands."""

from pathlib import Path
from typing import Annotated, Any

import typer

from icone.assignments import parse_settings
from icone.cli.networks import saved_network
from icone.cli.options import AsJson, RunFolder, Settings
from icone.cli.output import reporting
from icone.errors import IconeError


def _option(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


def _flag(name: str, help: str) -> Any:
    return typer.Option(name, help=help)


Words = list[str] | None


def steer(
    folder: RunFolder,
    settings: Settings = None,
    fitness: Annotated[Path | None, _option("FILE.py", "New code for the fitness.")] = None,
    reload: Annotated[bool, _flag("--reload", "The same from the experiment's own file.")] = False,
    code_class: Annotated[
        str | None, _option("NAME", "Which class of that code.", "--class")
    ] = None,
    drop: Annotated[Words, _option("CONSTRAINT", "Remove it, such as 'Clone on leg*'.")] = None,
    relax: Annotated[Words, _option("CONSTRAINT:FIELD=VALUE", "Change one of its fields.")] = None,
    add: Annotated[Words, _option("OWNER:CONSTRAINT", "Such as 'leg1:Clone(\"leg0\")'.")] = None,
    edit: Annotated[Words, _option("NAME:FIELD=VALUE", "Set a field or tag of elements.")] = None,
    protect: Annotated[Words, _option("NAME", "Keep mutation from these elements.")] = None,
    unprotect: Annotated[Words, _option("NAME", "Lift their protections.", "--open")] = None,
    allow: Annotated[Words, _option("SOURCE->TARGET", "Open a pathway.")] = None,
    forbid: Annotated[Words, _option("SOURCE->TARGET", "Close one.")] = None,
    insert: Annotated[Words, _option("NETWORK", "Add a network file or a run's champion.")] = None,
    favour: Annotated[
        Words, _option("GENERATION:NUMBER", "Breed from it; see individuals.")
    ] = None,
    remove: Annotated[Words, _option("GENERATION:NUMBER", "End its line.")] = None,
    alone: Annotated[bool, _flag("--alone", "Go on from the inserted and favoured.")] = False,
    comment: Annotated[str, _option("TEXT", "Why, for the log.", "-m", "--comment")] = "",
    pause: Annotated[bool, _flag("--pause", "Wait after this generation.")] = False,
    step: Annotated[bool, _flag("--step", "Make one generation, then pause.")] = False,
    go_on: Annotated[bool, _flag("--continue", "End a pause.")] = False,
    stop: Annotated[bool, _flag("--stop", "End after this generation.")] = False,
    wait: Annotated[bool, typer.Option(help="Wait for the run's answer.")] = True,
    as_json: AsJson = False,
) -> None:
    """Change, pause or stop a run that is under way."""
    from icone.cli import change_words as words
    from icone.evolution import Change
    from icone.runs import steering

    flags = {"pause": pause, "step": step, "continue": go_on, "stop": stop}
    controls: list[Any] = [name for name, given in flags.items() if given]
    if len(controls) > 1:
        raise IconeError(f"give only one of --{' and --'.join(controls)}")
    change = Change().but(
        set=parse_settings(settings),
        **words.code(folder, fitness, reload, code_class),
        code_class=code_class,
        drop=drop or (),
        relax=words.fields_by_name("--relax", relax),
        constrain=list(map(words.constraint, add or ())),
        edit=words.fields_by_name("--edit", edit),
        protect=protect or (),
        open=unprotect or (),
        allow=[*words.pathways(allow, 1.0), *words.pathways(forbid, 0.0)],
        insert=list(map(saved_network, insert or ())),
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
    """Say whether a run is evolving, and if not, why."""
    from icone.runs import status as looking

    with reporting(as_json) as report:
        now = looking.status(folder)
        count = f"{now.generations:,} generation{'s' * (now.generations != 1)}"
        report(now._asdict(), [f"{now}. It has {count}."])
