"""The thesis's selection method."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from pydantic import Field

from icone.evolution.strategies.base import OPENING, Cohort, Order, Strategy, ranking, tournaments
from icone.worlds import Floats


class Tournament(Strategy):
    """The best survive unchanged; each other parent is the best of a random few."""

    size: int = Field(default=4, ge=1)
    """How many individuals compete to be a parent."""
    elites: int = Field(default=1, ge=0)
    """How many of the best pass on unchanged, up to half of the population."""

    @property
    def opening(self) -> Mapping[str, Any]:
        return OPENING | {"strategy.size": 8, "strategy.elites": 10}

    def select(
        self, cohort: Cohort, fitness: Floats, count: int, random: np.random.Generator
    ) -> list[Order]:
        ranked = ranking(fitness)
        elites = [Order(number, varied=False) for number in ranked[: min(self.elites, count // 2)]]
        return elites + tournaments(ranked, self.size, count - len(elites), random)
