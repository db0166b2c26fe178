"""Strategies: who is a parent of the next generation."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from icone.declared import Declared


class Order(NamedTuple):
    """One individual to be made. Parents are numbered within the last generation."""

    parent: int
    mate: int | None = None
    varied: bool = True


class Strategy(Declared):
    """Is told fitnesses and asked for orders. Its state is JSON data, which the run stores."""

    def tell(self, state: Any, fitness: NDArray[np.float64]) -> Any:
        """The new state, given the fitness of each individual. The first state is None."""
        raise NotImplementedError

    def ask(self, state: Any, count: int, random: np.random.Generator) -> list[Order]:
        raise NotImplementedError


class Tournament(Strategy):
    """The best survive unchanged; each other parent is the best of a random few."""

    size: int = Field(default=4, ge=1)
    """How many individuals compete to be a parent."""
    elites: int = Field(default=1, ge=0)
    """How many of the best pass on unchanged, up to half of the population."""

    def tell(self, state: Any, fitness: NDArray[np.float64]) -> Any:
        return ranking(fitness)

    def ask(self, state: Any, count: int, random: np.random.Generator) -> list[Order]:
        elites = [Order(number, varied=False) for number in state[: min(self.elites, count // 2)]]
        places = random.integers(len(state), size=(count - len(elites), 2, self.size)).min(axis=2)
        return elites + [Order(state[first], state[second]) for first, second in places.tolist()]


def ranking(fitness: NDArray[np.float64]) -> list[int]:
    """Numbers from best to worst. Of equals the later wins, so that offspring can drift."""
    numbers: list[int] = np.argsort(fitness, kind="stable")[::-1].tolist()
    return numbers
