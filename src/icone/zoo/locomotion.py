"""Objectives for any robot that walks."""

from collections.abc import Mapping

import numpy as np
from pydantic import Field

from icone.worlds import Floats, Goal, Mask, Objective, Trials, World
from icone.worlds.mjcf import felt_bodies, find


class Walk(Objective):
    """Get as far forward as possible, which is along x, upright and on the feet alone.

    A fall ends the trial. The trunk, the feet and the height come from the world's rest pose.
    """

    least_goals = Goal("upright", ">=", 1), Goal("speed", ">=", 0.01)

    min_height: float = Field(default=0.5, ge=0)
    """It has fallen when it is lower above its feet than this share of its height at rest."""
    max_tilt: float = Field(default=45.0, gt=0, le=180)
    """It has fallen when its trunk leans further than this, in degrees."""
    feet: tuple[str, ...] | None = None
    """It has fallen when any other body touches anything. By default, those that it rests on."""
    fall_cost: float = Field(default=0.5, ge=0, le=1)
    """The share of its distance that a fall takes off the fitness."""

    def reset(self, trials: Trials) -> None:
        model, stance = trials.world.model(), trials.world.stance()
        feet = [find(model, "body", name) for name in self.feet] if self.feet else stance.feet
        felt = [find(model, "body", name) for name in felt_bodies(model)]
        own = model.body_rootid[felt] == stance.trunk
        trials.state.update(
            trunk=np.array(stance.trunk),
            axes=stance.axes,
            centre=stance.centre,
            lowest=np.array(self.min_height * stance.height),
            feet=np.array(feet, int),
            soles=stance.soles[feet],
            others=np.flatnonzero(own & ~np.isin(felt, feet)),
            direction=np.tile([1.0, 0.0], (trials.rows, 1)),
        )
        trials.state["start"] = _centre(trials)[:, :2]

    def step(self, trials: Trials) -> None:
        centre = _centre(trials)
        way = (centre[:, :2] - trials.state["start"]) * trials.state["direction"]
        distance, fallen = way[:, 0] + way[:, 1], self._fallen(trials, centre[:, 2])
        trials.fitness[:] = distance - self.fall_cost * np.abs(distance) * fallen
        trials.metrics["distance"] = distance
        trials.metrics["speed"] = distance / trials.time
        trials.metrics["upright"] = ~fallen
        trials.stop(fallen)

    def verdict(self, metrics: Mapping[str, Floats], world: World) -> str:
        upright = metrics.get("upright", np.zeros(0)) > 0
        count = f"upright in {upright.sum()} of {len(upright)} trials"
        if not upright.any():
            return "falls in every trial"
        distance, speed = (np.median(metrics[name][upright]) for name in ("distance", "speed"))
        return f"covers {distance:.1f} m at {speed:.2f} m/s, {count}"

    def _fallen(self, trials: Trials, level: Floats) -> Mask:
        engine, state = trials.physics.engine, trials.state
        fallen: Mask = _axis(trials, 2)[:, 2] < np.cos(np.radians(self.max_tilt))
        fallen |= engine.contact_forces[:, state["others"]].any(axis=(1, 2))
        # Above the feet and not the floor, so that it also holds on hills and stairs.
        reach = (engine.body_rotations[:, state["feet"], 2] * state["soles"]).sum(axis=2)
        soles = engine.body_positions[:, state["feet"], 2] + reach
        if soles.size:
            fallen |= level - soles.min(axis=1) < state["lowest"]
        return fallen


class WalkHeading(Walk):
    """Walk in a direction that each trial draws anew.

    The input `heading` is the turn that is left to make, with 45° or more to the left as 1.
    The fitness is the distance in that direction, times how well the trunk has faced it.
    """

    inputs = reversing_inputs = ("heading",)

    max_heading: float = Field(default=90.0, ge=0, le=180)
    """The direction is at most this far to the left or right of forward, in degrees."""
    tolerance: float = Field(default=20.0, gt=0)
    """Facing this far off, in degrees, halves the fitness."""
    pace: float = Field(default=0.6, gt=0)
    """Going faster than this earns no more, in metres per second."""

    def reset(self, trials: Trials) -> None:
        super().reset(trials)
        trials.state["facing"] = np.zeros(trials.rows)
        trials.metrics["heading"] = trials.uniform(-self.max_heading, self.max_heading)
        heading = np.radians(trials.metrics["heading"])
        trials.state["direction"] = np.stack([np.cos(heading), np.sin(heading)], axis=1)
        self._command(trials)

    def step(self, trials: Trials) -> None:
        super().step(trials)
        self._command(trials)
        trials.state["facing"] += 0.5 ** (trials.metrics["heading_error"] / self.tolerance)
        # Rewarded for distance alone, it leaps along at any angle and hardly steers.
        earned = np.minimum(trials.fitness, self.pace * trials.time)
        trials.fitness[:] = np.minimum(earned, earned * trials.state["facing"] / trials.step)

    def _command(self, trials: Trials) -> None:
        (x, y, _), (goal_x, goal_y) = _axis(trials, 0).T, trials.state["direction"].T
        turn = np.arctan2(x * goal_y - y * goal_x, x * goal_x + y * goal_y)
        trials.input("heading")[:] = turn / (np.pi / 4)
        trials.metrics["heading_error"] = np.degrees(np.abs(turn))


def _centre(trials: Trials) -> Floats:
    """The point of the trunk at which the centre of mass lies at rest."""
    origin: Floats = trials.body_positions[:, trials.state["trunk"]]
    return origin + _turned(trials, trials.state["centre"])


def _axis(trials: Trials, which: int) -> Floats:
    """The trunk's forward, left or up."""
    return _turned(trials, trials.state["axes"][:, which])


def _turned(trials: Trials, vector: Floats) -> Floats:
    # A matrix product could round differently with the number of rows.
    rotation = trials.physics.engine.body_rotations[:, trials.state["trunk"]]
    turned: Floats = (rotation * vector).sum(axis=2)
    return turned
