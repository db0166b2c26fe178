"""CMA-ES over the values that a mask leaves free."""

import math
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from icone.errors import IconeError
from icone.evolution.strategies.base import (
    OPENING,
    POPULATION,
    Cohort,
    Order,
    Request,
    Strategy,
    founders,
    ranking,
)
from icone.evolution.strategies.completion import completed, valid
from icone.evolution.strategies.gaussian import Gaussian
from icone.evolution.strategies.parameters import Parameters, parameters
from icone.worlds import Floats

LEAST_POPULATION = 5
MOST_DOUBLINGS = 3
USEFUL_SPREAD = 1e-3, 1e2
"""Outside these multiples of the first deviations, the search has converged or is adrift."""


class _Search(NamedTuple):
    """The state. It comes back from the database as nested lists."""

    ids: list[int]
    start: Floats
    gaussian: Gaussian
    medians: list[float]
    """The median fitness of the latest generations."""
    restarts: int = 0
    tuned: int = 0
    """Generations since the last one of mutation. 0 is for that one itself."""
    samples: Floats | None = None
    """Only between `ask` and `tell`."""


class CMAES(Strategy):
    """Samples all free weights and biases at once, and learns in which directions to look.

    A generation is the mean and samples around it: 4 + 3 ln n of them for n values, twice as
    many after each of the first three restarts.
    """

    complete: bool = True
    """Add every synapse and bias that the mask allows, at 0, before tuning."""
    deviation: float | None = Field(default=None, gt=0, le=1e6)
    """The first standard deviation of each value. By default 1 / √k, for a neuron with k inputs,
    and less for a steep sigmoid."""
    mutate_every: int | None = Field(default=None, ge=2)
    """Every so many generations, one mutates the structure. By default, none does."""
    restart: Literal["mean", "start", "never"] = "mean"
    """From where to search widely again, once the search has converged or stalled."""
    patience: int | None = Field(default=None, ge=2)
    """It has stalled if so many generations did no better than as many before. By default
    10 + 3 √n."""
    diagonal_above: int = Field(default=100, ge=1)
    """With more values than this, it learns their variances but no correlations."""

    @property
    def opening(self) -> Mapping[str, Any]:
        return OPENING if self.mutate_every and not self.complete else {}

    def ask(
        self, state: Any, cohort: Cohort, count: int | None, random: np.random.Generator
    ) -> Request:
        if count is not None and count < LEAST_POPULATION:
            least = f"CMAES needs at least {LEAST_POPULATION}"
            raise IconeError(f"population cannot be {count}: {least}")
        search = _restored(state)
        if cohort.fitness is None and (len(cohort.networks) > 1 or self.opening):
            return Request(founders(cohort, count))
        if search and self.mutate_every and search.tuned + 1 >= self.mutate_every:
            return Request(_mutants(0, count), paused(search))
        parent = 0 if cohort.fitness is None else ranking(cohort.fitness)[0]
        net, edited = cohort.networks[parent], {}
        if search is None or not search.tuned:
            if (ready := completed(net) if self.complete else valid(net)) is None:
                return Request(founders(cohort, count))
            net = edited[parent] = ready
        free = parameters(net, cohort.variation, self.deviation)
        if not free.ids:
            if self.mutate_every:
                return Request(_mutants(parent, count))
            advice = "open the mask" if self.complete else "set complete=True or mutate_every"
            raise IconeError(f"the network has no free weight or bias for CMAES to tune; {advice}")
        search = self._restarted(self._fitted(search, free), free)
        natural = (4 + int(3 * math.log(len(free.ids)))) << min(search.restarts, MOST_DOUBLINGS)
        samples = search.gaussian.sample(count - 1 if count else natural, random)
        orders = [Order(parent, values=free.at(search.gaussian.mean), favoured=True)]
        orders += [Order(parent, values=free.at(sample)) for sample in samples]
        return Request(orders, search._replace(tuned=search.tuned + 1, samples=samples), edited)

    def tell(self, state: Any, fitness: Floats, *, comparable: bool) -> Any:
        if (search := _restored(state)) is None:
            return None
        medians = search.medians if comparable else []
        if search.samples is None:
            return search._replace(medians=medians)
        sampled = fitness[1:]
        gaussian = search.gaussian.updated(search.samples, sampled)
        if len(sound := sampled[np.isfinite(sampled)]):
            medians = [*medians, float(np.median(sound))][-2 * self._patience(search) :]
        return search._replace(gaussian=gaussian, medians=medians, samples=None)

    def _fitted(self, search: _Search | None, free: Parameters) -> _Search:
        """The search, carried over to the values that the network has now."""
        if search is None:
            return _Search(free.ids, free.values, self._first(free.values, free), [])
        if search.tuned and search.ids == free.ids:
            return search
        earlier = {id: place for place, id in enumerate(search.ids)}
        own = [place for place, id in enumerate(free.ids) if id in earlier]
        others = [earlier[free.ids[place]] for place in own]
        start = np.zeros(len(free.ids))
        start[own] = search.start[others]
        gaussian = self._first(free.values, free).knowing(search.gaussian, own, others)
        return search._replace(ids=free.ids, start=start, gaussian=gaussian)

    def _restarted(self, search: _Search, free: Parameters) -> _Search:
        """The search, begun again if it has nothing more to find."""
        spread = (search.gaussian.deviations / free.deviations).max()
        patience, medians = self._patience(search), search.medians
        # Medians of many generations, so that neither lucky nor easy trials decide.
        stalled = len(medians) >= 2 * patience and (
            np.median(medians[-patience:]) <= np.median(medians[:patience])
        )
        if self.restart == "never" or (
            USEFUL_SPREAD[0] < spread < USEFUL_SPREAD[1] and not stalled
        ):
            return search
        gaussian = self._first(
            search.start if self.restart == "start" else search.gaussian.mean, free
        )
        return search._replace(gaussian=gaussian, medians=[], restarts=search.restarts + 1)

    def _first(self, mean: Floats, free: Parameters) -> Gaussian:
        return Gaussian.around(mean, free.deviations, diagonal=len(mean) > self.diagonal_above)

    def _patience(self, search: _Search) -> int:
        return self.patience or 10 + int(3 * math.sqrt(len(search.ids)))


def paused(state: Any) -> Any:
    """The state for going on from the best individual, after generations of another kind."""
    search = _restored(state)
    return search and search._replace(tuned=0)


def _restored(state: Any) -> _Search | None:
    if state is None:
        return None
    search = _Search(*state)
    return search._replace(gaussian=Gaussian(*search.gaussian))


def _mutants(parent: int, count: int | None) -> list[Order]:
    mutant = Order(parent, restructured=True)
    return [Order(parent, varied=False), *[mutant] * ((count or POPULATION) - 1)]
