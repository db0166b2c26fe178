"""A finished generation: all that a run stores, and all that the next one needs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from icone.evolution.change import Change, Who
from icone.evolution.experiment import Experiment
from icone.evolution.strategies import Order
from icone.network import Network
from icone.network.diff import Diff


class Individual(NamedTuple):
    net: Network
    fitness: float
    """Minus infinity if a trial failed."""
    acquired: Mapping[int, float]
    """The weights that its offspring inherit from its learning."""
    order: Order
    crossed: Sequence[int] = ()
    """The modules that it has from its second parent."""
    diff: Diff | None = None
    """From its first parent, if that is what it was made from."""
    validation: float | None = None
    """Its fitness on the validation trials, if it has faced them."""
    objectives: Mapping[str, float] = {}
    """Its values of what the strategy asked to have measured."""


class Champion(NamedTuple):
    generation: int
    number: int
    fitness: float
    """On the validation trials."""
    since: int
    """The generation from which stagnation is counted."""
    net: Network


class MadeChange(NamedTuple):
    change: Change
    scheduled: int | None = None
    """Its place in the schedule. None for one that the user made."""
    dropped: int = 0
    """The individuals that could not obey the changed mask, or were removed."""


class Past(Protocol):
    """The generations that a run has stored."""

    def network(self, generation: int, number: int) -> Network: ...

    def descendants(self, ancestors: Sequence[Who], among: Sequence[Who]) -> set[Who]: ...


class Checkpoint(NamedTuple):
    """Where a run stands between two generations."""

    generations: int = 0
    changes: Sequence[MadeChange] = ()
    individuals: Sequence[Individual] = ()
    champion: Champion | None = None
    strategy_state: Any = None
    steps: int = 0
    evaluations: int = 0
    pending: Sequence[Change] = ()
    """Accepted for the next generation."""
    past: Past | None = None


@dataclass
class Generation:
    number: int
    experiment: Experiment
    """The settings with which it was made."""
    changes: Sequence[MadeChange]
    """Those made just before it."""
    individuals: list[Individual]
    champion: Champion
    strategy_state: Any
    steps: int
    failed_trials: int
    rejections: dict[str, int]
    """Refused attempts at an offspring, by constraint or operator."""
    lost: int
    """Offspring that were given up."""
    seconds: float
    rescored: bool = False
    """Its scores, or its champion's, cannot be compared with those before."""

    @property
    def best(self) -> float:
        return max(individual.fitness for individual in self.individuals)

    @property
    def mean(self) -> float:
        """Of the individuals whose trials did not fail."""
        finite = [each.fitness for each in self.individuals if each.fitness > -math.inf]
        return sum(value / len(finite) for value in finite) if finite else -math.inf
