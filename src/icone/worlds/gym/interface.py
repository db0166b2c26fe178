"""An environment's observations and actions as sensor and motor neurons."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

import numpy as np
from gymnasium import Env, spaces

from icone.errors import IconeError, unknown
from icone.worlds.any_task import distinct
from icone.worlds.arrays import Floats
from icone.worlds.gym.actions import actions
from icone.worlds.gym.observations import (
    PROBING_STEPS,
    Entry,
    entries,
    guessed_range,
    random_walk,
)
from icone.worlds.neurons import Command, Reading

MOST_NEURONS = 110_000
USUAL_STEPS = 1000
"""For an environment that has no time limit."""
_LIMIT = "_max_episode_steps"
"""Only this tells of a `TimeLimit` around an environment that has no `spec`."""
Range = tuple[float, float]


class Interface:
    def __init__(
        self, env: Env[Any, Any], ranges: Mapping[str, Range], ignore: Sequence[str]
    ) -> None:
        space, inner = env.observation_space, env.unwrapped
        _check_size(env)
        limited = env.has_wrapper_attr(_LIMIT)
        self.steps: int = env.get_wrapper_attr(_LIMIT) if limited else USUAL_STEPS
        self.rate = float(env.metadata.get("render_fps") or 50)
        self.model: Any = mujoco_model(env)
        self.commands: list[Command] = []
        """What each motor does in the MuJoCo model, if that is known."""
        found: list[Entry | Reading] = list(entries(env))
        motors, self.decode = actions(env.action_space)
        if self.model is not None:
            from icone.worlds.gym import joints

            self.rate, self.commands = 1 / getattr(inner, "dt", 1 / self.rate), joints.commands(env)
            motors = [command.name for command in self.commands] or motors
            for place, meaning in joints.recognised(env).items():
                found[place] = meaning
        self.all_sensors = distinct("neuron", [*(e.name for e in found), *motors])[: len(found)]
        """With those that are ignored."""
        ignored = {name for pattern in ignore for name in _matching(pattern, self.all_sensors)}
        used = {place: entry for place, entry in enumerate(found) if entry.name not in ignored}
        given = {n: ends for key, ends in ranges.items() for n in _matching(key, self.all_sensors)}
        self.guessed = _guessed(
            env, {p: e for p, e in used.items() if e.name not in given}, self.steps
        )
        """The ranges that come from watching random actions."""
        chosen = self.guessed | given
        self.ranges = {e.name: chosen.get(e.name, (e.low, e.high)) for e in used.values()}
        """For each sensor, the values at which it has -1 and 1."""
        self.readings = [
            replace(entry, low=self.ranges[entry.name][0], high=self.ranges[entry.name][1])
            for entry in used.values()
            if isinstance(entry, Reading)
        ]
        """The sensors that are a joint's position or velocity in the MuJoCo model."""
        self.sensors, self.motors = tuple(self.ranges), tuple(motors)
        low, high = np.array(list(self.ranges.values())).reshape(-1, 2).T
        self._places, self._middle = np.array(list(used), int), (low + high) / 2
        self._half = np.where(low == high, 1.0, (high - low) / 2)
        self._flatten: Callable[[Any], Any] = partial(spaces.flatten, space)
        if isinstance(space, spaces.Box):
            self._flatten = np.ravel

    def encode(self, observations: Iterable[Any]) -> Floats:
        """A row of sensor values, not yet clipped, for each observation."""
        flat = np.array([self._flatten(observation) for observation in observations], float)
        values: Floats = (flat[:, self._places] - self._middle) / self._half
        return values


def mujoco_model(env: Env[Any, Any]) -> Any:
    model = getattr(env.unwrapped, "model", None)
    return model if type(model).__name__ == "MjModel" and hasattr(env.unwrapped, "data") else None


def _check_size(env: Env[Any, Any]) -> None:
    for what, space in ("observations", env.observation_space), ("actions", env.action_space):
        if space.is_np_flattenable and (count := spaces.flatdim(space)) > MOST_NEURONS:
            raise IconeError(
                f"the {what} need {count:,} neurons, and {MOST_NEURONS:,} is the most; "
                "reduce them with a wrapper"
            )


def _matching(pattern: str, names: Sequence[str]) -> list[str]:
    if found := [name for name in names if name == pattern or fnmatchcase(name, pattern)]:
        return found
    raise unknown("sensor", pattern, names)


def _guessed(
    env: Env[Any, Any], sensors: Mapping[int, Entry | Reading], longest: int
) -> dict[str, Range]:
    unknowns = {place: e for place, e in sensors.items() if math.isnan(e.low + e.high)}
    if not unknowns:
        return {}
    seen = np.array([row[list(unknowns)] for row in random_walk(env, PROBING_STEPS, longest)])
    return {
        entry.name: guessed_range(Entry(entry.name, entry.low, entry.high), column)
        for entry, column in zip(unknowns.values(), seen.T, strict=True)
    }
