"""Tasks, and the simulated worlds in which controllers face them.

Importing this loads neither MuJoCo nor Numba; they load when a model or a rollout is needed.
"""

from icone.worlds.any_task import AnyTask, BodyParameters
from icone.worlds.arrays import Floats, Integers, Mask
from icone.worlds.body import Body
from icone.worlds.engine import Engine
from icone.worlds.external import ExternalTask, Simulator
from icone.worlds.goal import Goal
from icone.worlds.gym import GymTask
from icone.worlds.neurons import (
    Command,
    Computed,
    Motor,
    NormalForce,
    Orientation,
    Reading,
    Sensor,
    Strength,
)
from icone.worlds.objective import Objective
from icone.worlds.outcome import Outcome
from icone.worlds.recorder import record
from icone.worlds.recording import Recording
from icone.worlds.robot import Robot
from icone.worlds.robot_trials import shake_hinges
from icone.worlds.rollout import Controllers, Rollout
from icone.worlds.signal_task import SignalTask
from icone.worlds.task import Task
from icone.worlds.trials import Trials
from icone.worlds.turns import run_trials
from icone.worlds.world import World

__all__ = [
    "AnyTask",
    "Body",
    "BodyParameters",
    "Command",
    "Computed",
    "Controllers",
    "Engine",
    "ExternalTask",
    "Floats",
    "Goal",
    "GymTask",
    "Integers",
    "Mask",
    "Motor",
    "NormalForce",
    "Objective",
    "Orientation",
    "Outcome",
    "Reading",
    "Recording",
    "Robot",
    "Rollout",
    "Sensor",
    "SignalTask",
    "Simulator",
    "Strength",
    "Task",
    "Trials",
    "World",
    "record",
    "run_trials",
    "shake_hinges",
]
