"""The commands that list and start experiments."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from icone.assignments import parse_settings
from icone.cli.options import AsJson
from icone.cli.output import reporting, table
from icone.errors import IconeError


def list_all(as_json: AsJson = False) -> None:
    """List the experiments, library modules and plug-ins."""
    from icone.zoo.catalogue import experiments, plugin_classes
    from icone.zoo.library import Library

    library = Library()
    found = {"experiments": experiments(), "modules": {n: library.description(n) for n in library}}
    with reporting(as_json) as report:
        lines = [line for kind in found for line in (kind.title(), *table(found[kind].items()))]
        descriptions, offered = found["experiments"] | found["modules"], plugin_classes()
        for kind in dict.fromkeys(each.kind for each in offered):
            lines += [f"{kind.title()} from plug-ins"]
            lines += table(each.row() for each in offered if each.kind == kind)
        names = {kind: list(found[kind]) for kind in found}
        report(names | {"descriptions": descriptions, "plugins": offered}, lines)


def new(
    file: Annotated[Path, typer.Argument(metavar="FILE.py", help="The file to create.")],
    robot: Annotated[
        Path | None, typer.Option(metavar="MJCF_OR_URDF", help="A robot that is to walk.")
    ] = None,
    gym: Annotated[
        str | None,
        typer.Option(metavar="[MODULE:]ID", help="A Gymnasium environment, such as Ant-v5."),
    ] = None,
    like: Annotated[
        str | None, typer.Option(metavar="EXPERIMENT", help="One from icone list, to start from.")
    ] = None,
    pose: Annotated[
        str | None,
        typer.Option(
            metavar="KEYFRAME|JOINT=VALUE,...",
            help="The robot's rest pose. By default its keyframe, or one that a search finds.",
        ),
    ] = None,
    oscillators: Annotated[
        Literal["antiphase", "in_phase", "none"] | None,
        typer.Option(help="An oscillator in each limb. By default, neighbours are in antiphase."),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="KEY=VALUE",
            help="A setting of the robot, such as up=y, or an option of the environment.",
        ),
    ] = None,
) -> None:
    """Write a short experiment file to edit."""
    if file.suffix != ".py":
        raise IconeError(f"an experiment is a .py file, not {file}")
    if sum(source is not None for source in (robot, gym, like)) > 1:
        raise IconeError("give only one of --robot, --gym and --like")
    rhythm = None if oscillators == "none" else oscillators or "antiphase"
    if robot:
        from icone.workflow.robot_template import robot_experiment

        given = parse_settings(settings) | ({} if pose is None else {"pose": _pose(pose)})
        text, remarks = robot_experiment(robot, file.parent, given, rhythm)
    elif pose:
        raise IconeError("--pose is for use with --robot")
    elif gym is not None:
        from icone.workflow.gym_template import gym_experiment

        text, remarks = gym_experiment(gym, file.parent, parse_settings(settings), rhythm)
    elif oscillators or settings:
        raise IconeError("--oscillators and --set are for use with --robot or --gym")
    else:
        from icone.zoo.catalogue import experiment_file

        text, remarks = experiment_file(like or "chain-neighbours").read_text("utf-8"), []
    _create(file, text)
    for remark in remarks:
        print(remark)
    print(f"Wrote {file}. Edit it, then: icone check {file}, and icone run {file}")


def _pose(text: str) -> str | dict[str, float]:
    if "=" not in text:
        return text
    try:
        pairs = (item.rsplit("=", 1) for item in text.split(","))
        return {joint.strip(): float(value) for joint, value in pairs}
    except ValueError:
        raise IconeError(f"--pose takes a keyframe or JOINT=VALUE,..., not {text!r}") from None


def _create(file: Path, text: str) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as created:
            created.write(text)
    except OSError as error:
        raise IconeError(
            f"cannot create {file}: {error.strerror.lower() if error.strerror else error}"
        ) from None
