"""Interactively Constrained Neuro-Evolution.

Each name below is imported on first use, so that `import icone` and `icone --help` are quick.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from icone.analysis.study import Study as Study
    from icone.control import Controller as Controller
    from icone.errors import IconeError as IconeError
    from icone.evolution import CMAES as CMAES
    from icone.evolution import NSGA2 as NSGA2
    from icone.evolution import Change as Change
    from icone.evolution import Experiment as Experiment
    from icone.evolution import Hybrid as Hybrid
    from icone.evolution import Niching as Niching
    from icone.evolution import Plan as Plan
    from icone.evolution import Tournament as Tournament
    from icone.formats import load as load
    from icone.formats import save as save
    from icone.network import Constraint as Constraint
    from icone.network import MaskConflict as MaskConflict
    from icone.network import Network as Network
    from icone.network import resolve as resolve
    from icone.runs import Run as Run
    from icone.runs.branches import branch as branch
    from icone.runs.file_settings import setting as setting
    from icone.runs.steering import steer as steer
    from icone.variation import Operator as Operator
    from icone.variation import Variation as Variation
    from icone.workflow import evolve as evolve
    from icone.workflow import load_experiment as load_experiment
    from icone.workflow import resume as resume
    from icone.workflow import score as score
    from icone.workflow.champions import prune as prune
    from icone.workflow.peeling import onion as onion
    from icone.workflow.replaying import replay as replay
    from icone.workflow.sorting import variants as variants
    from icone.workflow.studies import study as study
    from icone.worlds import ExternalTask as ExternalTask
    from icone.worlds import Goal as Goal
    from icone.worlds import GymTask as GymTask
    from icone.worlds import Objective as Objective
    from icone.worlds import Robot as Robot
    from icone.worlds import SignalTask as SignalTask
    from icone.worlds import Simulator as Simulator
    from icone.worlds import Task as Task
    from icone.worlds import Trials as Trials
    from icone.zoo.library import Library as Library

_HOMES = {
    "errors": ["IconeError"],
    "network": ["Network", "Constraint", "resolve", "MaskConflict"],
    "variation": ["Variation", "Operator"],
    "control": ["Controller"],
    "worlds": ["Task", "Robot", "Objective", "SignalTask", "GymTask", "Trials", "Goal"],
    "worlds.external": ["ExternalTask", "Simulator"],
    "formats": ["load", "save"],
    "evolution": [
        "Experiment",
        "Change",
        "Plan",
        "Hybrid",
        "Tournament",
        "CMAES",
        "Niching",
        "NSGA2",
    ],
    "runs": ["Run"],
    "runs.file_settings": ["setting"],
    "runs.steering": ["steer"],
    "runs.branches": ["branch"],
    "workflow.replaying": ["replay"],
    "analysis.study": ["Study"],
    "zoo.library": ["Library"],
    "workflow": ["evolve", "resume", "score", "load_experiment"],
    "workflow.peeling": ["onion"],
    "workflow.champions": ["prune"],
    "workflow.studies": ["study"],
    "workflow.sorting": ["variants"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
__all__ = list(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'icone' has no attribute {name!r}")
    return getattr(importlib.import_module(f"icone.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
