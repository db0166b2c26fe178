"""Selection by several objectives (Deb, Pratap, Agarwal and Meyarivan 2002)."""

from collections.abc import Mapping
from typing import Self

import numpy as np
from pydantic import model_validator

from icone.evolution.change import Names
from icone.evolution.strategies.base import Cohort, Order, Strategy, ranking, tournaments
from icone.evolution.strategies.pareto import crowding_distances, distinct_rows, fronts, gains
from icone.worlds import Floats


class NSGA2(Strategy):
    """Keeps the best trade-offs between objectives, spread along their front.

    An objective is `fitness`, `neurons`, `synapses`, or a metric of the task. Half of a generation
    are survivors, who face the new trials too.
    """

    maximize: Names = ("fitness",)
    """The objectives of which more is better."""
    minimize: Names = ("synapses",)
    """The objectives of which less is better."""

    @model_validator(mode="after")
    def _several(self) -> Self:
        names = [*self.maximize, *self.minimize]
        if len(names) < 2 or len(set(names)) < len(names):
            raise ValueError(f"the objectives cannot be {names}; name two or more, each once")
        return self

    @property
    def objectives(self) -> Mapping[str, float]:
        return dict.fromkeys(self.maximize, 1.0) | dict.fromkeys(self.minimize, -1.0)

    def select(
        self, cohort: Cohort, fitness: Floats, count: int, random: np.random.Generator
    ) -> list[Order]:
        points = gains(self.objectives, cohort.objectives)
        sound = np.flatnonzero(np.isfinite(fitness) & np.isfinite(points).all(axis=1))
        # Twins wait behind all others, or copies of one point would fill the first front.
        numbers, ranked = sound[distinct_rows(points[sound])], []
        for front in fronts(points[numbers]):
            members = numbers[front]
            ranked += members[ranking(crowding_distances(points[members]))].tolist()
        survivors = list(dict.fromkeys([*ranked, *ranking(fitness)]))[: count // 2]
        orders = [Order(number, varied=False) for number in survivors]
        return orders + tournaments(survivors, 2, count - len(orders), random)
