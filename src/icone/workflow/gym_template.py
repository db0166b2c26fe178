"""The experiment file that `icone new --gym` writes."""

import sys
from collections.abc import Mapping
from fnmatch import filter as matching
from pathlib import Path
from typing import Any

from icone.declared import keeping_classes
from icone.errors import IconeError, listing
from icone.workflow.gym_search import masked_search, plain_search
from icone.workflow.source_text import arguments, sorted_imports
from icone.worlds import GymTask
from icone.worlds.gym.making import need_gymnasium
from icone.zoo.anatomy import Oscillators, derive_mask
from icone.zoo.anatomy.spelling import text

_MOST_RANGES = 30
_COMMENTS = {
    "options": "for gymnasium.make",
    "ignore": "observations that get no neuron",
    "ranges": "what a sensor has at -1 and 1; guessed from random actions",
}
_OWN_CLASS = """
spec = portable_spec({id})


class Environment(icone.GymTask):
    def make(self):
        return gymnasium.make(spec, disable_env_checker=True, **self.options)  # or with wrappers

"""
_FILE = '''"""A controller for a Gymnasium environment."""

{imports}
{own_class}
# A trial is an episode of at most {steps} steps, and its fitness is the return.
task = {task}
net = icone.Network.for_task(task)

{search}'''


def gym_experiment(
    name: str,
    folder: Path,
    options: Mapping[str, Any] | None = None,
    oscillators: Oscillators | None = "antiphase",
) -> tuple[str, list[str]]:
    """The text of an experiment that will lie in `folder`, and what was found.

    `name` is an id, or as in `gymnasium.make`, a module that registers it, a colon and the id.
    """
    need_gymnasium()
    module, _, id = name.rpartition(":")
    imports, own_class, kind = ["import icone"], "", GymTask
    if module:
        imports += ["import gymnasium", "from icone.worlds.gym import portable_spec"]
        imports += [f"import {module}  # registers the environment"]
        own_class = _OWN_CLASS.format(id=text(id))
        kind = _defined(module, "\n".join([*imports, own_class]), folder)
    given = _settings(kind, id, dict(options or {}))
    task = kind(id, **given)
    remarks = [
        f"Sensors: {listing(task.sensors, 6) or 'none'}.",
        f"Motors: {listing(task.motors, 6)}.",
    ]
    if ignored := len(task.interface.all_sensors) - len(task.sensors):
        remarks += [f"Left out {ignored} observations that are no joint's position or velocity."]
    search = plain_search()
    if task.interface.model is not None:
        try:
            mask = derive_mask(task, oscillators)
        except IconeError as error:
            remarks += [f"No mask was derived, since {error}."]
        else:
            search = mask.code + masked_search(task, mask.network())
            imports, remarks = imports + mask.imports, remarks + mask.remarks
    source = _FILE.format(
        imports=sorted_imports(imports),
        own_class=own_class,
        steps=task.steps,
        task=_call("Environment" if module else "icone.GymTask", id, given),
        search=search,
    )
    return source, remarks


def _settings(kind: type[GymTask], id: str, options: dict[str, Any]) -> dict[str, Any]:
    ignore: list[str] = []
    whole = kind(id, options=options).interface
    if whole.commands:
        from icone.worlds.gym.joints import EXTRAS

        ignore = [pattern for pattern in EXTRAS if matching(whole.sensors, pattern)]
    guessed = kind(id, options=options, ignore=ignore).interface.guessed
    ranges = guessed if len(guessed) <= _MOST_RANGES else {}
    return {k: v for k, v in zip(_COMMENTS, (options, ignore, ranges), strict=True) if v}


@keeping_classes()
def _defined(module: str, source: str, folder: Path) -> type[GymTask]:
    """The class that the file will define, with the imports that the file will find."""
    if not all(word.isidentifier() for word in module.split(".")):
        raise IconeError(f"--gym takes ID or MODULE:ID, and {module!r} is no module's name")
    names: dict[str, Any] = {"__name__": "experiment"}
    sys.path.insert(0, root := str(folder.resolve()))
    try:
        exec(source, names)
    except ModuleNotFoundError as error:
        raise IconeError(f"cannot import {error.name}: install it, or put it in {root}") from None
    finally:
        sys.path.remove(root)
    kind: type[GymTask] = names["Environment"]
    return kind


def _call(kind: str, id: str, given: Mapping[str, Any]) -> str:
    if not given:
        return f"{kind}({text(id)})"
    return f"{kind}(\n{_indented([f'{text(id)},', *arguments(given, _COMMENTS)])}\n)"


def _indented(lines: list[str]) -> str:
    return "\n".join(f"    {line}" for line in lines)
