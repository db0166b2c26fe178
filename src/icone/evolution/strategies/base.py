"""What a strategy is asked, what it answers, and what it is told."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from icone.declared import USER_PREFIX, Declared, load_plugins
from icone.errors import unknown
from icone.network import Network
from icone.variation import Variation
from icone.worlds import Floats

POPULATION = 50
OPENING: dict[str, Any] = {
    "population": 300,
    "trials": 1,
    "variation.add_neuron.probability": 0.01,
    "variation.add_synapse.probability": 0.1,
    "variation.add_synapse.tries": 10,
    "variation.add_bias.probability": 0.02,
    "variation.add_bias.tries": 5,
    "variation.change_bias.probability": 0.05,
    "variation.change_bias.deviation": 0.5,
    "variation.change_weight.probability": 0.2,
    "variation.change_weight.deviation": 0.2,
    "variation.change_weight.reinit_probability": 0.005,
}
"""A large and varied first generation: the first column of the thesis's table 8.2."""


class Cohort(NamedTuple):
    """The possible parents: the last generation, or at first the initial networks."""

    networks: Sequence[Network]
    fitness: Floats | None
    """None for the initial networks."""
    objectives: Sequence[Mapping[str, float]] = ()
    """Each individual's values of the strategy's `objectives`."""
    variation: Variation = Variation()
    origins: Callable[[], Sequence[Network]] = tuple
    """Gives the initial networks under the present mask, for a strategy that begins again."""


class Order(NamedTuple):
    """One individual to be made. Parents are numbered within the cohort."""

    parent: int
    mate: int | None = None
    varied: bool = True
    values: Mapping[int, float] | None = None
    """Free weights and biases that it gets instead of mutations."""
    restructured: bool = False
    """Mutation is repeated until it changes more than weights and biases."""
    favoured: bool = False
    """It is a candidate for champion next after the generation's best."""


class Request(NamedTuple):
    orders: list[Order]
    state: Any = None
    """What `tell` will get."""
    edited: Mapping[int, Network] = {}
    """Networks that take the place of these parents."""


class Strategy(Declared):
    """A search method. It is asked for each generation, and then told how that did.

    Its state is JSON data and NumPy arrays, never changed in place; the run stores the latest.
    The state is None at first, and after a change of the mask or of the kind of strategy.
    """

    @property
    def opening(self) -> Mapping[str, Any]:
        """The default settings of the first generation."""
        return OPENING

    @property
    def objectives(self) -> Mapping[str, float]:
        """What it needs measured: 1 for each name to maximise, -1 for each to minimise."""
        return {}

    def variations(self, given: Variation) -> Sequence[Variation]:
        """The ways to vary, of which each offspring gets one at random."""
        return [given]

    def ask(
        self, state: Any, cohort: Cohort, count: int | None, random: np.random.Generator
    ) -> Request:
        """The next generation. `count` is None unless the user set the population."""
        if cohort.fitness is None:
            return Request(founders(cohort, count))
        return Request(self.select(cohort, cohort.fitness, count or POPULATION, random))

    def select(
        self, cohort: Cohort, fitness: Floats, count: int, random: np.random.Generator
    ) -> list[Order]:
        """Choose parents. A strategy that remembers nothing needs only this."""
        raise NotImplementedError

    def tell(self, state: Any, fitness: Floats, *, comparable: bool) -> Any:
        """The new state, given each order's fitness: minus infinity if it failed or was lost.

        Earlier fitnesses are not `comparable` with these if the task has changed.
        """
        return state


def founders(cohort: Cohort, count: int | None) -> list[Order]:
    """Each initial network unchanged, and variations of them."""
    given = len(cohort.networks)
    return [Order(n % given, None, n >= given) for n in range(count or max(POPULATION, given))]


def ranking(fitness: Floats) -> list[int]:
    """Numbers from best to worst. Of equals the later wins, so that offspring can drift."""
    numbers: list[int] = np.argsort(fitness, kind="stable")[::-1].tolist()
    return numbers


def tournaments(
    ranked: Sequence[int], size: int, count: int, random: np.random.Generator
) -> list[Order]:
    """Offspring of which each parent is the best of `size` drawn at random."""
    places = random.integers(len(ranked), size=(count, 2, size)).min(axis=2)
    return [Order(ranked[first], ranked[second]) for first, second in places.tolist()]


def named_strategy(value: Any) -> Any:
    """For a name, that strategy with its defaults. Anything else is left as it is."""
    if not isinstance(value, str):
        return value
    if value.lower() not in strategies():
        load_plugins("strategies")
    if value.lower() not in (known := strategies()):
        raise unknown("strategy", value, known)
    return known[value.lower()]()


def strategies() -> dict[str, type[Strategy]]:
    """A plug-in never takes a name from another, since that would depend on what is loaded."""
    classes, known = Strategy.__subclasses__(), {}
    for cls in classes:
        classes += cls.__subclasses__()
        if cls.built_in() or cls.type_name().startswith(USER_PREFIX):
            known[cls.key()] = cls
    return known | {cls.key(): cls for cls in classes if cls.key() not in known}
