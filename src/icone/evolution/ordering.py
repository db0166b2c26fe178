"""Asking the strategy for a generation, and cutting its orders into chunks of work."""

import math
from typing import Any, NamedTuple

import numpy as np

from icone.evolution.changing import Parents
from icone.evolution.experiment import Experiment
from icone.evolution.generation import Checkpoint
from icone.evolution.settings import with_values
from icone.evolution.strategies import Cohort, Order, Strategy
from icone.evolution.streams import Purpose, stream
from icone.evolution.work import Chunk, Parent, Recipe
from icone.evolution.workers import shares


class Commission(NamedTuple):
    """A generation that has been asked for. Parents have their numbers in the last one."""

    orders: list[Order]
    parents: Parents
    edited: set[int]
    """The parents that differ from what the run has stored."""
    state: Any

    def chunks(self, seed: int, at: Checkpoint, count: int) -> list[Chunk]:
        fitness = at.champion.fitness if at.champion else -math.inf
        chunks = []
        for part in shares(list(enumerate(self.orders)), count):
            needed = {n: self.parents[n] for _, order in part for n in order[:2] if n is not None}
            chunks.append(Chunk(seed, at.generations, fitness, part, needed))
        return chunks


def commission(
    strategy: Strategy, now: Experiment, seed: int, at: Checkpoint, parents: Parents, new_mask: bool
) -> Commission:
    numbers = list(parents)
    rated = [at.individuals[number] for number in numbers] if at.generations else []
    cohort = Cohort(
        [parent.net for parent in parents.values()],
        np.array([each.fitness for each in rated]) if rated else None,
        [each.objectives for each in rated],
        now.variation,
    )
    random = stream(seed, Purpose.SELECTION, at.generations)
    request = strategy.ask(None if new_mask else at.strategy_state, cohort, now.population, random)
    crossing = random.random(len(request.orders)) < now.variation.crossover.probability
    orders = []
    for order, crosses in zip(request.orders, crossing, strict=True):
        mate = numbers[order.mate] if crosses and order.mate is not None else None
        orders.append(order._replace(parent=numbers[order.parent], mate=mate))
    edited = {numbers[number]: Parent(net, {}) for number, net in request.edited.items()}
    unstored = parents if new_mask or not at.generations else edited
    return Commission(orders, parents | edited, set(unstored), request.state)


def recipe(now: Experiment, generation: int) -> Recipe:
    plans = [plan for plan in now.plans if plan.until is None or generation < plan.until]
    variations = [(with_values(now.variation, plan.set), plan.share) for plan in plans]
    # The opening's rates are high enough as they are.
    own = now.strategy.variations(now.variation) if generation else [now.variation]
    return Recipe(
        now.task,
        variations or [(each, 1.0) for each in own],
        now.trials,
        now.combine,
        now.inheritance,
        tuple(now.strategy.objectives),
        now.stall,
    )
