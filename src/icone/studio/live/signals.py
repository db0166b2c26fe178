"""What is remembered of each step, and the quantities that can be plotted from it."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from icone.control.single import SingleTrial
from icone.network import Network
from icone.worlds import AnyTask, Floats, Task, Trials
from icone.worlds.mjcf import felt_bodies, joint_name, names

_JOINT_UNITS = {2: ("position", "m"), 3: ("angle", "rad")}
"""By MuJoCo's numbers for a slide and a hinge."""


class Sample(NamedTuple):
    number: int
    time: float
    scores: Mapping[str, float]
    slots: Mapping[int, int]
    outputs: Floats
    body: Mapping[str, Floats]


class Signal(NamedTuple):
    name: str
    unit: str
    """Signals with the same unit share a plot."""
    read: Callable[[Sample], float]

    def at(self, sample: Sample) -> float | None:
        """None where there is no number, such as before a neuron was added."""
        try:
            value = float(self.read(sample))
        except LookupError:
            return None
        return value if math.isfinite(value) else None


def sample_of(
    before: Sample | None, task: AnyTask, trials: Trials, controller: SingleTrial
) -> Sample:
    scores = {name: column[0] for name, column in trials.metrics.items()}
    scores["fitness"] = trials.fitness[0]
    arrays = {}
    if (figure := task.figure(trials)) is not None:
        arrays = {"positions": figure.body_positions, "rotations": figure.body_rotations}
    if isinstance(task, Task):
        engine = trials.physics.engine
        arrays |= {"joints": engine.joint_positions, "joint_speeds": engine.joint_velocities}
        arrays |= {"contacts": engine.contact_forces}
    body = {name: rows[0].copy() for name, rows in arrays.items()}
    if arrays and before and trials.step > 1:
        body["velocities"] = (body["positions"] - before.body["positions"]) / trials.dt
    number, time = (before.number + 1, before.time + trials.dt) if before else (0, 0.0)
    outputs = controller.state[: controller.layout.slot_count].copy()
    return Sample(number, time, scores, controller.layout.slots, outputs, body)


def neuron_signal(net: Network, id: int) -> Signal:
    return Signal(net.label(id), "output", lambda sample: sample.outputs[sample.slots[id]])


def task_signals(task: AnyTask, trials: Trials) -> Iterator[Signal]:
    for name in "fitness", *trials.metrics:
        yield Signal(name, name, partial(_score, name))
    if (figure := task.figure(trials)) is None:
        return
    model = figure.model
    felt = felt_bodies(model) if isinstance(task, Task) else []
    for index, name in enumerate(names(model, "body")):
        if model.body_dofnum[model.body_weldid[index]]:
            yield from _body_signals(name or f"body{index}", index)
        if name in felt:
            yield Signal(f"{name} contact force", "N", partial(_force, felt.index(name)))
    for index in range(model.njnt if isinstance(task, Task) else 0):
        if model.jnt_type[index] in _JOINT_UNITS:
            (what, unit), name = _JOINT_UNITS[model.jnt_type[index]], joint_name(model, index)
            place, speed = model.jnt_qposadr[index], model.jnt_dofadr[index]
            yield Signal(f"joint {name} {what}", unit, partial(_item, "joints", place))
            yield Signal(f"joint {name} speed", f"{unit}/s", partial(_item, "joint_speeds", speed))


def _body_signals(name: str, index: int) -> Iterator[Signal]:
    for axis, letter in enumerate("xyz"):
        yield Signal(f"{name} {letter}", "m", partial(_item, "positions", (index, axis)))
        speed = partial(_item, "velocities", (index, axis))
        yield Signal(f"{name} velocity {letter}", "m/s", speed)
    for axis, angle in enumerate(("roll", "pitch", "yaw")):
        yield Signal(f"{name} {angle}", "rad", partial(_angle, index, axis))


def _score(name: str, sample: Sample) -> float:
    return sample.scores[name]


def _item(array: str, place: int | tuple[int, int], sample: Sample) -> float:
    return float(sample.body[array][place])


def _force(slot: int, sample: Sample) -> float:
    return math.hypot(*sample.body["contacts"][slot])


def _angle(body: int, axis: int, sample: Sample) -> float:
    turn = sample.body["rotations"][body]
    sines = turn[2, 1], -turn[2, 0], turn[1, 0]
    cosines = turn[2, 2], np.hypot(turn[0, 0], turn[1, 0]), turn[0, 0]
    return math.atan2(sines[axis], cosines[axis])
