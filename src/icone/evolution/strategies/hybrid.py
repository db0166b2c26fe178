"""The default search: tournaments with fine and coarse mutations, in turns with CMA-ES."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from pydantic import Field

from icone.evolution.strategies.base import Cohort, Order, Request, founders, ranking
from icone.evolution.strategies.cmaes import CMAES, LEAST_POPULATION, paused
from icone.evolution.strategies.parameters import parameters
from icone.evolution.strategies.plateau import Plateau
from icone.evolution.strategies.scaling import Scale, scaled
from icone.evolution.strategies.tournament import Tournament
from icone.variation import Variation
from icone.variation.add_synapse import open_slots
from icone.worlds import Floats

POPULATION = 32


class _Turn(NamedTuple):
    tuning: bool = False
    levels: Sequence[float] = ()
    """The upper quartile of fitness in this turn's latest generations."""
    search: Any = None
    """The state of CMA-ES, which lasts from turn to turn."""
    plateau: Sequence[Any] = ()


class Hybrid(Tournament):
    """Tournaments find a structure, CMA-ES tunes its weights and biases, and so on in turns.

    An offspring of a tournament mutates finely or coarsely, by multiples of the variation's rates.
    """

    scales: tuple[Scale, ...] = Field(default=("fine", "coarse", "coarse"), min_length=1)
    """How strongly offspring mutate. Each gets one of these at random."""
    patience: int = Field(default=5, ge=1)
    """A turn ends when so many generations did no better than as many before them."""
    tuning_patience: int | None = Field(default=None, ge=1)
    """The same for the turns of CMA-ES alone, which is slow to start. By default, `patience`."""
    tune: bool = True
    """Whether CMA-ES gets turns at all."""
    tune_from: float | None = None
    """It gets none while the best fitness is below this, where there is nothing to refine."""
    widening: int = Field(default=1, ge=1, le=100)
    """Below `tune_from`, and at a restart, the population is so many times as large."""
    restart_after: int | None = Field(default=None, ge=1)
    """After so many generations without a gain of 5%, the search begins again from the initial
    networks. The champion stays. By default it never does."""
    complete_up_to: int = Field(default=20, ge=0)
    """If the mask allows no more than so many further free synapses, CMA-ES tunes those too."""

    def variations(self, given: Variation) -> Sequence[Variation]:
        return [scaled(given, scale) for scale in self.scales]

    def ask(
        self, state: Any, cohort: Cohort, count: int | None, random: np.random.Generator
    ) -> Request:
        if cohort.fitness is None:
            return Request(founders(cohort, count))
        turn, count = _Turn(*state or ()), count or POPULATION
        stuck = self.restart_after and Plateau(*turn.plateau).length >= self.restart_after
        if stuck and (origins := cohort.origins()[: len(cohort.networks)]):
            orders = founders(Cohort(origins, None), self.widening * count)
            return Request(orders, None, dict(enumerate(origins)))
        promising = self.tune_from is None or cohort.fitness.max() >= self.tune_from
        count *= 1 if promising else self.widening
        best = ranking(cohort.fitness)[0]
        net, levels, patience = cohort.networks[best], turn.levels, self._patience(turn.tuning)
        if len(levels) == 2 * patience and (
            np.median(levels[patience:]) <= np.median(levels[:patience])
        ):
            turn = _Turn(not turn.tuning, (), paused(turn.search), turn.plateau)
        if not (
            turn.tuning
            and self.tune
            and promising
            and count > LEAST_POPULATION
            # Where all do alike, tuning has nothing to follow.
            and cohort.fitness[best] > np.median(cohort.fitness)
            and parameters(net, cohort.variation, None).ids
        ):
            levels = () if turn.tuning else turn.levels
            turn = _Turn(False, levels, paused(turn.search), turn.plateau)
            return Request(self.select(cohort, cohort.fitness, count, random), turn)
        few = len(list(islice(open_slots(net), self.complete_up_to + 1))) <= self.complete_up_to
        orders, search, edited = CMAES(complete=few).ask(turn.search, cohort, count - 1, random)
        # The best stays, since the first samples may all be worse.
        return Request([*orders, Order(best, varied=False)], turn._replace(search=search), edited)

    def tell(self, state: Any, fitness: Floats, *, comparable: bool) -> Any:
        tuning, levels, search, plateau = _Turn(*state or ())
        levels, plateau = (list(levels), Plateau(*plateau)) if comparable else ([], Plateau())
        if len(sound := fitness[np.isfinite(fitness)]):
            levels.append(float(np.quantile(sound, 0.75)))
            plateau = plateau.after(levels[-1])
        search = CMAES().tell(search, fitness[:-1], comparable=comparable)
        return _Turn(tuning, levels[-2 * self._patience(tuning) :], search, plateau)

    def _patience(self, tuning: bool) -> int:
        return (tuning and self.tuning_patience) or self.patience
