"""Telling when a search has stopped getting anywhere."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

WINDOW = 5
"""Levels are compared as medians of so many generations, since each has trials of its own."""
LEAST_GAIN = 0.05
"""As a share of the record."""


class Plateau(NamedTuple):
    levels: Sequence[float] = ()
    """Of the latest generations."""
    record: float | None = None
    length: int = 0
    """The generations since the record was set."""

    def after(self, level: float) -> Self:
        levels = [*self.levels, level][-WINDOW:]
        if len(levels) < WINDOW:
            return self._replace(levels=levels)
        typical = float(np.median(levels))
        if self.record is None or typical > self.record + LEAST_GAIN * abs(self.record):
            return type(self)(levels, typical)
        return self._replace(levels=levels, length=self.length + 1)
