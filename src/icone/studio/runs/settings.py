"""A run's settings, as rows of a form."""

from contextlib import suppress
from functools import cache
from typing import Annotated, Any

from icone.declared import Declared, to_data
from icone.errors import IconeError
from icone.evolution import Experiment
from icone.evolution.settings import Setting, settings_of
from icone.evolution.strategies.base import strategies
from icone.network import Network
from icone.runs import Run
from icone.studio.forms import Field, control_for
from icone.studio.live.simulation import NoTask
from icone.studio.runs.unmade import unmade_settings

_GROUPS = {
    "Population and trials": ("population", "trials", "task.steps", "combine", "generations"),
    "Selection": ("strategy", "strategy.", "inheritance"),
    "Stopping": ("max_steps", "max_evaluations", "stagnation", "target"),
    "Validation and scoring": (),
    "Fitness": ("task.objective.",),
    "Task": ("task.",),
    "Stalled trials": ("stall_steps", "stall_metric", "stall_gain"),
    "Change weight": (),
    "Change bias": (),
}
"""In the order shown, by whole paths or their starts. Each operator has a group of its own."""


def setting_rows(run: Run, experiment: Experiment | None) -> list[Field]:
    """With the values that the next generation is to have."""
    if experiment:
        rows = [_row(experiment, key, each) for key, each in settings_of(experiment).items()]
    else:
        rows = _recorded(run)
    coming, places = unmade_settings(run), {group: place for place, group in enumerate(_GROUPS)}
    for row in rows:
        row["value"] = coming.get(row["name"], row["value"])
    offered = [row for row in rows if row["name"] != "preset"]
    return sorted(offered, key=lambda row: places.get(row["group"], len(places)))


def _recorded(run: Run) -> list[Field]:
    """Without running the run's code, its own classes' settings have no types or descriptions."""
    values = run.settings() if run.status.generations else {}
    plain = _plain(str(values.get("strategy")))
    known, rows = settings_of(plain), []
    scored = run.fact("experiment")["task"].get("objective", ())
    for key, value in values.items():
        path = f"task.objective.{key}" if key in scored else f"task.{key}"
        rows.append(_row(plain, key, known.get(key, Setting(path, None, ""))._replace(value=value)))
    return rows


def judging(values: dict[str, Any]) -> dict[str, Any]:
    """Those of a generation's settings on which its scores depend."""
    search = _search_keys(str(values.get("strategy")))
    return {key: value for key, value in values.items() if key not in search}


@cache
def _search_keys(strategy: str) -> set[str]:
    scoring = "task.", "stall_", "combine", "validation_"
    known = settings_of(_plain(strategy))
    return {key for key, each in known.items() if not each.path.startswith(scoring)}


def _plain(strategy: str) -> Experiment:
    plain = Experiment(NoTask(), Network())
    with suppress(IconeError):
        return plain.changed({"strategy": strategy})
    return plain


def _row(experiment: Experiment, key: str, setting: Setting) -> Field:
    path, value, description = setting
    group, label = _grouped(key, path)
    field = {"name": key, "label": label, "group": group, "description": description}
    *owners, name = path.split(".")
    owner: Any = experiment
    for step in owners:
        owner = getattr(owner, step, None)
    if path == "strategy":
        control = {"control": "choice", "choices": list(strategies())}
    elif isinstance(owner, Declared) and name in type(owner).model_fields:
        control = _control(type(owner), name)
    else:
        control = {"control": "switch" if isinstance(value, bool) else "data"}
    if "By default" in description:
        field["placeholder"] = "default"
    return field | control | {"value": to_data(value), "varies": path.startswith("variation.")}


def _grouped(key: str, path: str) -> tuple[str, str]:
    """The group, and the name within it."""
    parts = path.split(".")
    is_operator = parts[0] == "variation" and len(parts) > 2
    label = parts[-1] if is_operator else key.removeprefix("strategy.")
    for group, members in _GROUPS.items():
        if any(path == each or (each[-1] == "." and path.startswith(each)) for each in members):
            return group, label
    if is_operator:
        return parts[-2].replace("_", " ").capitalize(), label
    return "New offspring" if parts[0] == "variation" else "Validation and scoring", label


@cache
def _control(owner: type[Declared], name: str) -> Field:
    info = owner.model_fields[name]
    control = control_for(Annotated[info.annotation, *info.metadata, None])
    # A list of numbers comes back as text from the page's list control.
    return control | {"control": "data"} if control["control"] == "list" else control
