"""The commands that check and export networks."""

import json
import textwrap
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any

import typer

from icone.assignments import parse_settings
from icone.cli.options import AsJson, Force, Settings, refuse_existing
from icone.cli.output import reporting, table
from icone.errors import IconeError

if TYPE_CHECKING:
    from icone.analysis.mask_report import MaskReport
    from icone.evolution import Experiment
    from icone.network import Network


def check(
    what: Annotated[
        str,
        typer.Argument(
            metavar="EXPERIMENT_OR_NETWORK",
            help="A built-in name, a Python file, a network file, or a run for its champion.",
        ),
    ],
    list_settings: Annotated[
        bool, typer.Option("--settings", help="List every key of --set instead.")
    ] = False,
    settings: Settings = None,
    defining: Annotated[
        str | None,
        typer.Option(
            "--experiment", metavar="FILE", help="Execute this first, for a network's own classes."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Test a mask, and count what it leaves to search.

    For a robot, one trial also shows whether it stands.
    """
    from icone.network import MaskConflict

    with reporting(as_json) as report:
        trial = None
        if defining:
            _experiment(defining)
        try:
            if not _is_network(what):
                from icone.analysis.mask_report import check_mask
                from icone.analysis.rest_trial import rest_trial
                from icone.workflow.experiments import find_experiment

                experiment, source = find_experiment(what, parse_settings(settings))
                if list_settings:
                    return report(*_settings(experiment, source))
                experiment.verify()
                trial = rest_trial(experiment.task)
                found = [check_mask(net, experiment.variation) for net in experiment.networks]
            elif list_settings or settings:
                raise IconeError(f"only an experiment has settings, and {what} is a network")
            else:
                found = [_checked(saved_network(what))]
        except MaskConflict as error:
            if as_json:
                report({"ok": False, "conflict": str(error), "constraints": error.constraints}, ())
            raise
        lines = []
        for number, each in enumerate(found, 1):
            lines += [f"Initial network {number}"] * (len(found) > 1)
            lines += [*table(each.rows(), right=(1, 2, 3)), *each.remarks()]
        telling = next((each for each in found if each.conflict), found[0])
        lines += trial.remarks() if trial else []
        rest = trial.data() if trial else None
        report(telling.data() | {"networks": len(found), "rest_trial": rest}, lines)
        if telling.conflict:
            raise IconeError(telling.conflict)
    return None


def _checked(net: "Network") -> "MaskReport":
    from icone.network.resolver import repair

    repair(net)  # A conflict is told before the slow imports.
    from icone.analysis.mask_report import check_mask
    from icone.variation import Variation

    return check_mask(net, Variation())


def _for_c(help: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel="For C")


def export(
    what: Annotated[
        str,
        typer.Argument(
            metavar="RUN_OR_NETWORK",
            help="A run for its champion, a network file, or an experiment for its mask.",
        ),
    ],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A .json, .onn, .svg or .c file.")],
    force: Force = False,
    numbers: Annotated[
        str | None, _for_c("float (the default), double, or fixed for integers.", metavar="KIND")
    ] = None,
    fade_in: Annotated[
        float | None, _for_c("Fade the motors in over so many milliseconds.", metavar="MS")
    ] = None,
    rate: Annotated[
        float | None, _for_c("Steps per second. By default, the task's.", metavar="HZ")
    ] = None,
    no_boards: Annotated[bool, _for_c("Write for one processor.", "--no-boards")] = False,
    experiment: Annotated[
        str | None,
        _for_c("Execute this experiment, for its task and its own models.", metavar="NAME_OR_FILE"),
    ] = None,
) -> None:
    """Write a network in the format that OUT's extension names."""
    from icone.formats import save

    in_c = out.suffix.lower() == ".c"
    written = [out, out.with_suffix(".h")] if in_c else [out]
    refuse_existing(*written, force=force)
    given = {"numbers": numbers, "fade_in": fade_in, "rate": rate}
    options: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    options |= {"boards": False} if no_boards else {}
    named = _experiment(experiment) if experiment else None
    if _is_network(what):
        net = saved_network(what)
    else:
        own = _experiment(what)
        net, named = own.networks[0], named or own
    if in_c and named:
        options["task"] = named.task
    elif in_c and Path(what).is_dir():
        options = _task_of_run(what) | options
    save(net, out, **options)
    print(f"Wrote {' and '.join(map(str, written))}")


def _task_of_run(folder: str) -> dict[str, Any]:
    """Only its rate, if it takes the run's own code to build the task."""
    from icone.declared import UndefinedType
    from icone.runs import Run

    run = Run(folder)
    try:
        return {"task": run.experiment_at(run_code=False).task}
    except UndefinedType:
        settings = run.settings()
        return {"rate": settings.get("task.rate") or settings["rate"]}


def network_of(what: str) -> "Network":
    """A network file's network, a run's champion, or an experiment's mask."""
    return saved_network(what) if _is_network(what) else _experiment(what).networks[0]


def _settings(experiment: "Experiment", source: ModuleType) -> tuple[dict[str, Any], list[str]]:
    from icone.declared import to_data
    from icone.evolution.settings import settings_of
    from icone.runs.file_settings import file_settings

    own = file_settings(source)
    listed = own | settings_of(experiment) | own
    values = {key: to_data(setting.value) for key, setting in listed.items()}
    shown = {key: f"{key}={json.dumps(value)}" for key, value in values.items()}
    lines = [f"{textwrap.shorten(shown[k], 70):44}  {listed[k].description}" for k in listed]
    opening = ", ".join(f"{key}={value}" for key, value in experiment.opening.items())
    lines += [f"\nIn the first generation, unless you set them: {opening}"] * bool(opening)
    lines += [f"Scheduled: {change.describe()}" for change in experiment.schedule]
    return {"settings": values}, lines


def _experiment(what: str) -> "Experiment":
    from icone.workflow import load_experiment

    return load_experiment(what)


def _is_network(what: str) -> bool:
    from icone.zoo.catalogue import experiments

    path = Path(what)
    is_path = bool(path.suffix) or path.exists() or len(path.parts) > 1
    return is_path and path.suffix.lower() != ".py" and what not in experiments()


def saved_network(what: str) -> "Network":
    """A file's network, or a run's champion. Nothing is executed."""
    from icone.formats import load

    if Path(what).is_dir() or not Path(what).suffix:
        from icone.runs import Run

        return Run(what).champion
    return load(what)
