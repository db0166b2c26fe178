"""Loading the new code that a message brings, and working out all that it asks for."""

import ast
import traceback
from types import ModuleType
from typing import Any

from icone.declared import USER_PREFIX, to_data
from icone.errors import IconeError, listing
from icone.evolution import Change, Experiment
from icone.evolution.fitness_code import scorer, scorer_class
from icone.evolution.settings import settings_of
from icone.runs.contents import SOURCE
from icone.runs.fitness_source import logged_code, read_code, scorer_copy
from icone.runs.run import Run
from icone.runs.source import load_code


def completed(change: Change, run: Run, experiment: Experiment) -> Change:
    """With its class named, and with the settings that were edited in an experiment file."""
    if change.code is None:
        return change
    kept, logged = run.fact("source"), logged_code(run)
    names = dict.fromkeys(filter(None, [kept.get("main"), scorer_copy(run)]))
    earlier = [*(read_code(run.folder / SOURCE / name) for name in names), *logged]
    if change.code in earlier[-1:]:
        raise IconeError("the run has this code already")
    new, failure = load_code(run.folder, kept, change.code, change.code_file)
    # The run has no copy of meshes and the like, without which its own file may fail too.
    if failure and not (earlier and _same_from_there(change.code, earlier[-1], failure)):
        raise failure
    if failure and not load_code(run.folder, kept, earlier[-1])[1]:
        raise failure
    name = (cls := scorer_class(new, change.code_class, experiment.task)).__name__
    others = {each.removeprefix(USER_PREFIX) for each in kept["classes"]}
    others -= {name, type(scorer(experiment.task)).__name__}
    _refuse_other_classes(change.code, earlier, others)
    edits = {}
    if after := _experiment(new):
        befores = (_experiment(load_code(run.folder, kept, text)[0]) for text in earlier[::-1])
        edits = _edited_settings(next(filter(None, befores), None), after)
    if cls is type(scorer(experiment.task)) and not edits:
        raise IconeError(f"the code only imports {name}; send the file that defines it")
    return change.but(code_class=name, set=edits | change.set)


def _same_from_there(code: str, old: str, failure: Exception) -> bool:
    """Whether all that the failure kept from running is unedited."""
    frames = traceback.extract_tb(failure.__traceback__)
    line = next(frame.lineno or 0 for frame in frames if frame.name == "<module>")
    known = set(map(ast.dump, ast.parse(old).body))
    skipped = (each for each in ast.parse(code).body if (each.end_lineno or 0) >= line)
    return known.issuperset(map(ast.dump, skipped))


def _experiment(module: ModuleType) -> Experiment | None:
    found = getattr(module, "experiment", None)
    return found if isinstance(found, Experiment) else None


def _edited_settings(before: Experiment | None, after: Experiment) -> dict[str, Any]:
    if before is None:
        return {}
    for field in "networks", "schedule", "plans":
        if to_data(getattr(before, field)) != to_data(getattr(after, field)):
            advice = "a file brings the fitness and settings, and a mask changes by drop and so on"
            raise IconeError(f"the file changes the experiment's {field}; {advice}")
    old = {setting.path: to_data(setting.value) for setting in settings_of(before).values()}
    return {
        setting.path: setting.value
        for setting in settings_of(after).values()
        if setting.path not in old or old[setting.path] != to_data(setting.value)
    }


def _refuse_other_classes(code: str, earlier: list[str], names: set[str]) -> None:
    def classes(text: str) -> dict[str, str]:
        found = (node for node in ast.parse(text).body if isinstance(node, ast.ClassDef))
        return {node.name: ast.dump(node) for node in found if node.name in names}

    old = {name: body for text in earlier for name, body in classes(text).items()}
    if edited := [name for name, body in classes(code).items() if old.get(name, body) != body]:
        raise IconeError(f"only the fitness's code can change in a run, not {listing(edited)}")
