"""The names and ranges of the numbers in an observation."""

import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from gymnasium import Env, spaces

from icone.errors import IconeError
from icone.worlds.arrays import Floats

UNBOUNDED = 1e9
"""Environments also write "no bound" as a huge number."""
PROBING_STEPS = 1000
_CLASSIC = {
    "CartPoleEnv": "cart/position cart/velocity pole/angle pole/velocity",
    "MountainCarEnv": "position velocity",
    "Continuous_MountainCarEnv": "position velocity",
    "PendulumEnv": "cosine sine velocity",
    "AcrobotEnv": "upper/cosine upper/sine lower/cosine lower/sine upper/velocity lower/velocity",
    "LunarLander": "x y speed_x speed_y angle turn left/contact right/contact",
}


class Entry(NamedTuple):
    """One number of a flattened observation. An end of its range that is unknown is NaN."""

    name: str
    low: float = math.nan
    high: float = math.nan


def entries(env: Env[Any, Any]) -> list[Entry]:
    found, inner = list(_entries(env.observation_space, "")), env.unwrapped
    if type(inner).__module__.startswith("gymnasium.") and is_unwrapped(env):
        names = _CLASSIC.get(type(inner).__name__, "").split()
        found[: len(names)] = (e._replace(name=n) for e, n in zip(found, names, strict=False))
    return found


def is_unwrapped(env: Env[Any, Any]) -> bool:
    """Whether no wrapper has put an observation space of its own in place."""
    return env.observation_space is env.unwrapped.observation_space


def bounds(box: spaces.Box) -> Floats:
    """[2, numbers], with NaN where there is no bound."""
    ends = np.array([box.low.ravel(), box.high.ravel()], float)
    return np.where(np.abs(ends) < UNBOUNDED, ends, np.nan)


def _entries(space: spaces.Space[Any], name: str) -> Iterator[Entry]:
    """In the order of `spaces.flatten`."""
    if isinstance(space, spaces.Dict | spaces.Tuple):
        keyed = space.items() if isinstance(space, spaces.Dict) else enumerate(space)
        for key, part in keyed:
            word = f"part{key}" if isinstance(key, int) else re.sub(r"\W", "_", str(key))
            yield from _entries(part, f"{name}/{word}" if name else word)
    elif isinstance(space, spaces.Box):
        ends = bounds(space).T.tolist()
        stem = f"{name}/" if name else "observation"
        for place, (low, high) in enumerate(ends):
            yield Entry(name if name and len(ends) == 1 else f"{stem}{place}", low, high)
    elif isinstance(space, spaces.Discrete | spaces.MultiDiscrete | spaces.MultiBinary):
        # 0 stays 0, so that only the synapses of the present state act.
        first = int(space.start) if isinstance(space, spaces.Discrete) else 0
        for place in range(first, first + spaces.flatdim(space)):
            yield Entry(f"{name}/state{place}" if name else f"state{place}", -1.0, 1.0)
    else:
        valid = "Box, Discrete, MultiDiscrete, MultiBinary, and a Dict or Tuple of these"
        raise IconeError(f"observations cannot be a {type(space).__name__} space; valid: {valid}")


def random_walk(env: Env[Any, Any], steps: int, longest: int) -> Iterator[Floats]:
    """Flat observations under random actions, always the same ones."""
    env.action_space.seed(0)
    over = True
    for step in range(steps):
        if over or step % longest == 0:
            (observation, _), over = env.reset(seed=step), False
        else:
            observation, _, terminated, truncated, _ = env.step(env.action_space.sample())
            over = terminated or truncated
        yield np.asarray(spaces.flatten(env.observation_space, observation), float).copy()


def guessed_range(entry: Entry, seen: Floats) -> tuple[float, float]:
    """Half as wide again as what was seen, and centred on 0 unless all of that is far from 0."""
    seen = seen[np.isfinite(seen)]
    least, most = (float(seen.min()), float(seen.max())) if len(seen) else (0.0, 0.0)
    middle = (least + most) / 2 if abs(least + most) > 4 * (most - least) else 0.0
    half = float(f"{1.5 * max(most - middle, middle - least):.2g}") or abs(middle) or 1.0
    digits = 1 - math.floor(math.log10(half))
    low, high = round(middle - half, digits), round(middle + half, digits)
    return low if math.isnan(entry.low) else entry.low, (
        high if math.isnan(entry.high) else entry.high
    )
