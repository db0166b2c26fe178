"""What a worker does with its chunk of a generation: vary, resolve, evaluate."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from icone.evolution.assigning import assign
from icone.evolution.inheritance import acquired, heir
from icone.evolution.stalling import Stall
from icone.evolution.strategies import Order
from icone.evolution.streams import Purpose, stream, trial_seeds
from icone.evolution.trials import combined, line_up
from icone.network import MaskConflict, MaskViolation, Network, resolve
from icone.network.diff import Diff, diff
from icone.network.resolver import repair
from icone.pools.watchdog import brief
from icone.variation import Offspring, Variation
from icone.variation.chain import Refusal
from icone.variation.modules import placeholders
from icone.worlds import AnyTask, Floats

INDIVIDUALS_PER_GENERATION = 1_000_000
"""Generation times this, plus number, names an individual in the tag `origins`."""
MOST_DRAWS_FOR_A_STRUCTURE = 50


class Recipe(NamedTuple):
    """What all chunks of a generation share. It seldom changes, so workers keep it."""

    task: AnyTask
    variations: Sequence[tuple[Variation, float]]
    """Each with its share of the offspring."""
    trials: int
    combine: str | float
    inheritance: float
    objectives: Sequence[str]
    stall: Stall | None


class Parent(NamedTuple):
    net: Network
    acquired: Mapping[int, float]


class Chunk(NamedTuple):
    seed: int
    generation: int
    champion_fitness: float
    orders: Sequence[tuple[int, Order]]
    """Each with its place among the generation's orders."""
    parents: Mapping[int, Parent]


class Birth(NamedTuple):
    diff: Diff
    """From the first parent."""
    crossed: Sequence[int]
    fitness: float
    acquired: dict[int, float]
    objectives: dict[str, float]


class Brood(NamedTuple):
    births: list[Birth | None]
    """None for an order that gave no valid network."""
    refusals: list[Refusal]
    steps: int
    failed_trials: int
    measures: Sequence[str] = ()
    """The names that objectives could have."""


def breed(recipe: Recipe, chunk: Chunk) -> Brood:
    heirs = {number: _repaired(heir(*parent)) for number, parent in chunk.parents.items()}
    offspring = [_make(recipe, chunk, heirs, place, order) for place, order in chunk.orders]
    refusals = [refusal for each in offspring for refusal in each.refusals]
    living = {place: each.net for place, each in enumerate(offspring) if each.net is not None}
    births: list[Birth | None] = [None] * len(offspring)
    if not living:
        return Brood(births, refusals, 0, 0)
    seeds = trial_seeds(chunk.seed, Purpose.TRIALS, recipe.trials, chunk.generation)
    lineup = line_up(recipe.task, list(living.values()), seeds)
    outcome = lineup.run(recipe.stall)
    fitness = combined(outcome.fitness.reshape(len(living), -1), recipe.combine).tolist()
    measures = {name: values.reshape(len(living), -1) for name, values in outcome.metrics.items()}
    for row, (place, net) in enumerate(living.items()):
        gained = {}
        if recipe.inheritance and lineup.controllers.networks[row].learns:
            rows = range(row * recipe.trials, (row + 1) * recipe.trials)
            gained = acquired(
                net, map(lineup.controllers.learned_weights, rows), recipe.inheritance
            )
        parent = chunk.parents[chunk.orders[place][1].parent].net
        own = {"fitness": fitness[row], "neurons": len(net.neurons), "synapses": len(net.synapses)}
        objectives = {
            name: own.get(name, float(measures[name][row].mean()) if name in measures else 0.0)
            for name in recipe.objectives
        }
        crossed = offspring[place].crossed
        births[place] = Birth(diff(parent, net), crossed, fitness[row], gained, objectives)
    steps, failed = int(outcome.steps.sum()), int(outcome.failed.sum())
    return Brood(births, refusals, steps, failed, [*own, *measures])


def _repaired(net: Network) -> Network:
    """An initial network is read from a file. Its offspring need not each apply the mask anew."""
    if net.edits.everything:
        repair(net := net.copy())
    return net


@brief
def _make(
    recipe: Recipe, chunk: Chunk, heirs: Mapping[int, Network], place: int, order: Order
) -> Offspring:
    parent = heirs[order.parent]
    if order.values is not None:
        return _with_values(parent, order.values)
    if not order.varied and not placeholders(parent):
        try:
            resolve(net := parent.copy())
            return Offspring(net, (), [])
        except MaskViolation:
            pass  # An initial network may need mutations before it is valid.
    random = stream(chunk.seed, Purpose.VARIATION, chunk.generation, place)
    variation = recipe.variations[0][0]
    if len(recipe.variations) > 1:
        shares: Floats = np.array([share for _, share in recipe.variations])
        variation = recipe.variations[random.choice(len(shares), p=shares / shares.sum())][0]
    mate = None if order.mate is None else heirs[order.mate]
    mate_id = (chunk.generation - 1) * INDIVIDUALS_PER_GENERATION + (order.mate or 0)
    for _ in range(MOST_DRAWS_FOR_A_STRUCTURE if order.restructured else 1):
        child = variation.vary(
            parent,
            random,
            mate,
            generation=chunk.generation,
            champion_fitness=chunk.champion_fitness,
            mate_id=mate_id,
        )
        if child.net is None or child.net.structure is not parent.structure:
            break
    return child


def _with_values(parent: Network, values: Mapping[int, float]) -> Offspring:
    net = parent.copy()
    try:
        assign(net, values, resolve)
    except MaskConflict as conflict:
        return Offspring(None, (), [Refusal(conflict.constraints, str(conflict))])
    return Offspring(net, (), [])
