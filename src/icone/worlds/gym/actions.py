"""From motor values to the actions of a space."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from icone.errors import IconeError
from icone.worlds.arrays import Floats
from icone.worlds.gym.observations import bounds


class Actions(NamedTuple):
    names: list[str]
    decode: Callable[[Floats], Any]
    """From a row of motor values for each trial to an action for each."""


def actions(space: spaces.Space[Any]) -> Actions:
    match space:
        case spaces.Box():
            return _continuous(space)
        case spaces.Discrete():
            start = int(space.start)
            names = [f"choice{start + option}" for option in range(space.n)]
            return Actions(names, lambda motors: (start + motors.argmax(1)).tolist())
        case spaces.MultiDiscrete():
            return _several_choices(space)
        case spaces.MultiBinary():
            names = [f"action{place}" for place in range(spaces.flatdim(space))]
            return Actions(names, lambda motors: _shaped(motors > 0, space))
    valid = "Box, Discrete, MultiDiscrete, MultiBinary"
    raise IconeError(f"actions cannot be a {type(space).__name__} space; valid: {valid}")


def _continuous(space: spaces.Box) -> Actions:
    """An unbounded action spans ±1, or 2 from its one bound."""
    low, high = bounds(space)
    low = np.where(np.isnan(low), np.where(np.isnan(high), -1, high - 2), low)
    high = np.where(np.isnan(high), low + 2, high)
    middle, half = (low + high) / 2, (high - low) / 2
    whole = not np.issubdtype(space.dtype, np.floating)

    def decode(motors: Floats) -> Any:
        values = (middle + half * motors).clip(low, high)
        return _shaped(values.round() if whole else values, space)

    return Actions([f"action{place}" for place in range(len(low))], decode)


def _several_choices(space: spaces.MultiDiscrete) -> Actions:
    counts, starts = space.nvec.ravel(), space.start.ravel()
    names = [f"action{a}/choice{starts[a] + c}" for a, n in enumerate(counts) for c in range(n)]

    def decode(motors: Floats) -> Any:
        groups = np.split(motors, counts.cumsum()[:-1], axis=1)
        return _shaped(starts + np.stack([group.argmax(1) for group in groups], axis=1), space)

    return Actions(names, decode)


def _shaped(rows: Any, space: spaces.Space[Any]) -> Any:
    return rows.astype(space.dtype).reshape(len(rows), *(space.shape or ()))
