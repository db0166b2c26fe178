"""Distance marks on the ground, which show how far and how fast a robot goes."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from icone.analysis.animation.solids import Patch
from icone.worlds import Floats

MOST_LINES = 600
_LABELLED = 2, 4
"""Every how many lines, along x and y, a crossing has its coordinates."""


class Label(NamedTuple):
    x: float
    y: float
    text: str


def ruler(path: Floats, view: Floats, span: float, level: float) -> tuple[list[Patch], list[Label]]:
    """Ticks under the ground line of a side view."""
    step = _step(path, span / 3)
    ticks, labels = [], []
    for x in _stops(path[:, 0], step / 5, 3 * span):
        major = round(x / step * 5) % 5 == 0
        ends = np.array([[x, 0, level], [x, 0, level - span * (0.035 if major else 0.015)]])
        ticks.append(Patch(ends @ view[:2].T, "mark", span / 700))
        if major:
            labels.append(Label(x, level - 0.075 * span, f"{x:g} m"))
    return ticks, labels


def grid(path: Floats, view: Floats, span: float, level: float) -> tuple[list[Patch], list[Label]]:
    """Lines across the floor, with coordinates near the robot's path."""
    step = _step(path, span / 4)
    xs, ys = (_stops(path[:, axis], step, 4 * span) for axis in (0, 1))
    ends = [[[x, ys[0], level], [x, ys[-1], level]] for x in xs]
    ends += [[[xs[0], y, level], [xs[-1], y, level]] for y in ys]
    lines = [Patch(line, "line", span / 700) for line in np.array(ends) @ view[:2].T]
    passed = np.unique(np.round(path[:, :2] / step / _LABELLED), axis=0)
    around = np.array(list(product((-2, -1, 0, 1, 2), (-1, 0, 1))))
    crossings = np.unique((passed[:, None] + around).reshape(-1, 2), axis=0) * _LABELLED * step
    labels = []
    for x, y in crossings + 0.0:
        right, up = view[:2] @ (x, y, level)
        labels.append(Label(right, up - 0.025 * span, f"({x:g}, {y:g}) m"))
    return lines, labels


def _step(path: Floats, least: float) -> float:
    """A round distance, such as 0.2, 0.5 or 1."""
    least = max(least, float(np.ptp(path[:, :2], axis=0).max()) / MOST_LINES)
    decade = 10.0 ** math.floor(math.log10(least))
    return next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= least)


def _stops(along: Floats, step: float, beyond: float) -> list[float]:
    first, last = (
        math.floor((along.min() - beyond) / step),
        math.ceil((along.max() + beyond) / step),
    )
    return [index * step for index in range(first, last + 1)]
