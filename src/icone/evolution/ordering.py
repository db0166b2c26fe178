"""Asking the strategy for a generation, and cutting its orders into chunks of work."""

from itertools import cycle
from typing import Any, NamedTuple

import numpy as np

from icone.evolution.experiment import Experiment
from icone.evolution.generation import Checkpoint
from icone.evolution.settings import with_values
from icone.evolution.stock import Stock, origins
from icone.evolution.strategies import Cohort, Order, Strategy
from icone.evolution.streams import Purpose, stream
from icone.evolution.work import Chunk, Parent, Recipe
from icone.evolution.workers import shares


class Commission(NamedTuple):
    """A generation that has been asked for. Parents have their numbers in the last one."""

    orders: list[Order]
    parents: dict[int, Parent]
    edited: set[int]
    """The parents that differ from what the run has stored."""
    state: Any
    own: int
    """So many of the orders are the strategy's. The rest are newcomers."""

    def chunks(self, seed: int, generation: int, fitness: float, count: int) -> list[Chunk]:
        chunks = []
        for part in shares(list(enumerate(self.orders)), count):
            needed = {n: self.parents[n] for _, order in part for n in order[:2] if n is not None}
            chunks.append(Chunk(seed, generation, fitness, part, needed))
        return chunks


def commission(
    strategy: Strategy, now: Experiment, seed: int, at: Checkpoint, stock: Stock
) -> Commission:
    parents = stock.parents
    numbers, cohort = _cohort(now, at, stock)
    random = stream(seed, Purpose.SELECTION, at.generations)
    state = None if stock.afresh else at.strategy_state
    request = strategy.ask(state, cohort, now.population, random)
    crossing = random.random(len(request.orders)) < now.variation.crossover.probability
    orders = []
    for order, crosses in zip(request.orders, crossing, strict=True):
        mate = numbers[order.mate] if crosses and order.mate is not None else None
        orders.append(order._replace(parent=numbers[order.parent], mate=mate))
    mutants = [place for place, order in enumerate(orders) if order.varied and not order.values]
    for place, parent in zip(mutants[::2], cycle(n for n in stock.favoured if n in parents)):
        orders[place] = orders[place]._replace(parent=parent)
    newcomers = [number for number in parents if number < 0]
    present = {order.parent for order in orders if not order.varied}
    extra = [Order(n, varied=False, favoured=True) for n in newcomers if n not in present]
    edited = {numbers[number]: Parent(net, {}) for number, net in request.edited.items()}
    unstored = {*(parents if stock.new_mask or not at.generations else edited), *newcomers}
    return Commission([*orders, *extra], parents | edited, unstored, request.state, len(orders))


def _cohort(now: Experiment, at: Checkpoint, stock: Stock) -> tuple[list[int], Cohort]:
    """The favoured stand just above the best. Those merely inserted have no rank yet."""
    numbers = [number for number in stock.parents if number >= 0]
    rated = [at.individuals[number] for number in numbers] if at.generations else []
    numbers += [n for n in stock.parents if n < 0 and (not rated or n in stock.favoured)]
    if rated and len(numbers) > len(rated):
        best = max(rated, key=lambda each: each.fitness)
        above = float(np.nextafter(best.fitness, np.inf))
        rated += [best._replace(fitness=above)] * (len(numbers) - len(rated))
    return numbers, Cohort(
        [stock.parents[number].net for number in numbers],
        np.array([each.fitness for each in rated]) if rated else None,
        [each.objectives for each in rated],
        now.variation,
        lambda: origins(now, [made.change for made in (*at.changes, *stock.changes)]),
    )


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
