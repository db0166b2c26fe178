"""Comparing individuals by several objectives at once."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from icone.worlds import Floats


class TradeOffs(NamedTuple):
    """A generation's values of several objectives."""

    signs: Mapping[str, float]
    """1 for each objective of which more is better, -1 for the others."""
    individuals: Sequence[Mapping[str, float]]
    front: Mapping[int, Mapping[str, float]]
    """By the individuals' numbers."""


def gains(objectives: Mapping[str, float], values: Sequence[Mapping[str, float]]) -> Floats:
    """A row for each individual and a column for each objective, in which more is better."""
    rows = [[sign * each.get(name, 0.0) for name, sign in objectives.items()] for each in values]
    return np.array(rows, dtype=float).reshape(len(values), len(objectives))


def fronts(points: Floats) -> Iterator[list[int]]:
    """The rows that no other dominates, then those that only these dominate, and so on."""
    no_worse = np.asarray((points[:, None] >= points).all(axis=2))
    dominates = no_worse & ~no_worse.T
    superiors, left = dominates.sum(axis=0), np.ones(len(points), dtype=bool)
    while left.any():
        front = np.flatnonzero(left & (superiors == 0))
        yield front.tolist()
        left[front] = False
        superiors -= dominates[front].sum(axis=0)


def distinct_rows(points: Floats) -> list[int]:
    """The last of each set of equal rows."""
    return sorted({tuple(row): place for place, row in enumerate(points.tolist())}.values())


def crowding_distances(points: Floats) -> Floats:
    """How much room each point of a front has. Those at its ends have infinitely much."""
    room = np.zeros(len(points))
    for column in points.T:
        order = np.argsort(column, kind="stable")
        if spread := column[order[-1]] - column[order[0]]:
            room[order[1:-1]] += (column[order[2:]] - column[order[:-2]]) / spread
            room[order[[0, -1]]] = np.inf
    return room
