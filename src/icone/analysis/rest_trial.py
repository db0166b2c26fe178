"""The trial in which `icone check` sees whether a robot stands."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from icone.errors import listing
from icone.worlds import AnyTask, Floats, Mask, Reading, Robot, Rollout, Task
from icone.worlds.mjcf import felt_bodies

_MOST_TILT = 30.0
_MOST_STEPS = 1000
_SATURATED_SHARE = 0.25


class RestTrial(NamedTuple):
    """One trial with every motor neuron at 0."""

    seconds: float
    fall: str | None
    """Why the robot does not stand, if it does not."""
    fixed: bool
    """Whether its base cannot move."""
    cut_short: bool
    """Whether the trial was stopped before its last step."""
    saturated: list[str]
    """The sensors that were at an end of their range for a quarter of the steps or more."""

    def data(self) -> dict[str, Any]:
        return {"stands": self.fall is None, **self._asdict()}

    def remarks(self) -> Iterator[str]:
        if self.fall:
            yield f"With its motors at 0 it does not stand: after {self.seconds:.3g} s {self.fall}."
        elif self.fixed:
            yield "The robot's base is fixed."
        else:
            yield f"With its motors at 0 the robot stands, for all of {self.seconds:.3g} s."
        if self.cut_short and not self.fall:
            yield f"The objective stops that trial after {self.seconds:.3g} s."
        if self.saturated:
            yield f"These sensors saturate; see sensor_ranges: {listing(self.saturated)}."
        else:
            yield "No sensor saturates."


class _Resting(NamedTuple):
    motors: Floats

    def step(self, sensors: Floats, active: Mask) -> Floats:
        return self.motors


def rest_trial(task: AnyTask) -> RestTrial | None:
    """Any task runs, so that the mistakes in its code show now. Only a `Robot` has a result."""
    resting = _Resting(np.zeros((1, len(task.motors))))
    rollout = Rollout(task, resting, [np.random.SeedSequence(0)])
    if not (isinstance(task, Task) and isinstance(task.world, Robot)):
        rollout.step()
        return None
    trials, sensors = rollout.trials, task.world.sensor_neurons()
    posture = _Posture(task.world, rollout)
    floors = [-np.inf if _feels_nothing_at_minus_one(sensor) else -1 for sensor in sensors]
    counts, fall = np.zeros(len(sensors)), None
    while trials.running and trials.step < _MOST_STEPS and not fall:
        rollout.step()
        values = trials.sensors[0, : len(sensors)]
        counts += (values >= 1) | (values <= floors)
        fall = posture.fall()
    often = counts >= max(_SATURATED_SHARE * trials.step, 1)
    saturated = [sensor.name for sensor, is_so in zip(sensors, often, strict=True) if is_so]
    cut_short = not trials.running and trials.step < task.steps
    return RestTrial(trials.time, fall, posture.fixed, cut_short, saturated)


def _feels_nothing_at_minus_one(sensor: Reading) -> bool:
    """As a touch sensor does, which is no loss."""
    return (sensor.source, sensor.low) == ("readings", 0)


class _Posture:
    """Judged by the body alone, since an objective need not care about standing."""

    def __init__(self, robot: Robot, rollout: Rollout) -> None:
        self._trials, self._stance = rollout.trials, robot.stance()
        model, trunk = robot.model(), self._stance.trunk
        self.fixed = not model.body_dofnum[trunk]
        feet = [foot for foot in self._stance.feet if model.body_weldid[foot] != trunk]
        bodies = map(self._trials.body, felt_bodies(model))
        own = [body for body in bodies if model.body_rootid[body.index] == trunk]
        self._others = [body for body in own if body.index not in feet]
        self._lowest = self._trials.body_positions[0, trunk, 2] - self._stance.height / 2

    def fall(self) -> str | None:
        trials, trunk = self._trials, self._stance.trunk
        if trials.outcome.failed[0]:
            return "the physics goes unstable, or the fitness is not finite"
        if self.fixed:
            return None
        up = trials.physics.engine.body_rotations[0, trunk] @ self._stance.axes[:, 2]
        if up[2] < np.cos(np.radians(_MOST_TILT)):
            return "it has tipped over"
        if touching := [body.name for body in self._others if body.touching[0]]:
            return f"it is in contact at {listing(touching, 4)}"
        return "it has sunk" if trials.body_positions[0, trunk, 2] < self._lowest else None
