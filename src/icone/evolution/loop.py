"""The generation loop."""

import math
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from icone.errors import IconeError
from icone.evolution.champion import Jury
from icone.evolution.change import Change
from icone.evolution.experiment import Experiment
from icone.evolution.generation import Champion, Generation, Individual, MadeChange
from icone.evolution.inheritance import heir
from icone.evolution.settings import with_values
from icone.evolution.strategy import Order
from icone.evolution.streams import Purpose, stream
from icone.evolution.work import Brood, Chunk, Parent, Recipe, breed
from icone.evolution.workers import Workers, shares
from icone.network.diff import patched
from icone.network.resolver import repair

SECONDS_PER_CHUNK = 0.4
"""Slow generations are cut into more chunks than workers, so that none waits long."""
MOST_CHUNKS_PER_WORKER = 4
MOST_TRIALS_PER_CHUNK = 2000


class Checkpoint(NamedTuple):
    """Where a run stands between two generations."""

    generations: int = 0
    changes: Sequence[MadeChange] = ()
    individuals: Sequence[Individual] = ()
    champion: Champion | None = None
    strategy_state: object = None


class Evolution:
    """`begin` sets a generation going and returns the call that finishes it."""

    def __init__(
        self, experiment: Experiment, seed: int, workers: Workers, at: Checkpoint | None = None
    ) -> None:
        self.seed, self.workers, self.at = seed, workers, at or Checkpoint()
        self.experiment = after_changes(experiment, self.at.changes)
        self._validation_steps = experiment.task.steps
        self._jury = Jury(self.experiment, self._validation_steps, seed)
        self._requested: list[MadeChange] = []
        self._last_seconds = 0.0

    def request(self, change: Change) -> None:
        """Have a change made before the next generation."""
        self.experiment = after_changes(self.experiment, [MadeChange(change)])
        self._requested.append(MadeChange(change))

    def stop_reason(self) -> str | None:
        done, champion, experiment = self.at.generations, self.at.champion, self.experiment
        if done >= experiment.generations:
            return "it reached its last generation"
        if (
            champion is None
            or Jury(experiment, self._validation_steps, 0).terms != self._jury.terms
        ):
            return None
        if experiment.target is not None and champion.fitness >= experiment.target:
            return f"the champion reached the target {experiment.target:g}"
        if experiment.stagnation is not None and done - 1 - champion.since >= experiment.stagnation:
            return f"no better champion came in {experiment.stagnation} generations"
        return None

    def begin(self) -> Callable[[], Generation]:
        began, number = time.perf_counter(), self.at.generations
        changes, parents = self._make_changes()
        opening = self.experiment.changed(self.experiment.opening) if number < 2 else None
        now = opening if opening and number == 0 else self.experiment
        if number == 0:
            orders = [
                Order(n % len(parents), None, n >= len(parents)) for n in range(now.population)
            ]
        else:
            # The opening's strategy selects from the first generation.
            orders = self._ask(opening or now, now, parents)
        fitness = self.at.champion.fitness if self.at.champion else -math.inf
        chunks = [
            Chunk(self.seed, number, fitness, part, _parents_of(part, parents))
            for part in shares(list(enumerate(orders)), self._chunk_count(now))
        ]
        results = self.workers.start(breed, _recipe(now, number), chunks)
        return lambda: self._finish(now, changes, parents, orders, results(), began)

    def _make_changes(self) -> tuple[list[MadeChange], dict[int, Parent]]:
        """Make the changes that are due. Returns them, and the parents that are left."""
        at, made = self.at, {change.scheduled for change in self.at.changes}
        fitness, net = (at.champion.fitness, at.champion.net) if at.champion else (-math.inf, None)
        due = [
            MadeChange(change, place)
            for place, change in enumerate(self.experiment.schedule)
            if place not in made and change.is_due(at.generations, fitness, net)
        ]
        self.experiment = after_changes(self.experiment, due)
        parents = {n: Parent(each.net, each.acquired) for n, each in enumerate(at.individuals)}
        if not at.generations:
            parents = {n: Parent(net.copy(), {}) for n, net in enumerate(self.experiment.networks)}
            for parent in parents.values():
                repair(parent.net)
        changes = []
        for change, place, _ in [*self._requested, *due]:
            left = _edited(change, parents, bool(at.generations)) if change.edits_mask else parents
            changes.append(MadeChange(change, place, len(parents) - len(left)))
            parents = left
        self._requested = []
        return changes, parents

    def _ask(
        self, selecting: Experiment, now: Experiment, parents: dict[int, Parent]
    ) -> list[Order]:
        at, strategy, numbers = self.at, selecting.strategy, list(parents)
        state = at.strategy_state
        if len(parents) < len(at.individuals):
            state = strategy.tell(None, np.array([at.individuals[n].fitness for n in numbers]))
        random = stream(self.seed, Purpose.SELECTION, at.generations)
        orders = strategy.ask(state, now.population, random)
        crossing = random.random(len(orders)) < now.variation.crossover.probability
        return [
            Order(numbers[parent], numbers[mate] if crosses and mate is not None else None, varied)
            for (parent, mate, varied), crosses in zip(orders, crossing, strict=True)
        ]

    def _chunk_count(self, now: Experiment) -> int:
        each = min(MOST_CHUNKS_PER_WORKER, 1 + int(self._last_seconds / SECONDS_PER_CHUNK))
        count = self.workers.count * each if self.workers.count > 1 else 1
        return max(count, now.population * now.trials // MOST_TRIALS_PER_CHUNK + 1)

    def _finish(
        self,
        now: Experiment,
        changes: list[MadeChange],
        parents: dict[int, Parent],
        orders: list[Order],
        broods: list[Brood],
        began: float,
    ) -> Generation:
        at = self.at
        births = [birth for brood in broods for birth in brood.births]
        refusals = [refusal for brood in broods for refusal in brood.refusals]
        if not any(birth and order.varied for birth, order in zip(births, orders, strict=True)):
            for reason, _ in Counter(refusal.reason for refusal in refusals).most_common(1):
                raise IconeError(f"generation {at.generations} has no valid offspring: {reason}")
        jury = Jury(self.experiment, self._validation_steps, self.seed)
        new_mask = any(made.change.edits_mask for made in changes)
        new_terms = jury.terms != self._jury.terms
        individuals = []
        for order, birth in zip(orders, births, strict=True):
            if birth is None:
                continue
            diff, crossed, fitness, acquired = birth
            net = patched(parents[order.parent].net, diff)
            follows = at.generations and not new_mask
            known = None
            if follows and not new_terms and not (diff.values or diff.elements or diff.removed):
                known = at.individuals[order.parent].validation
            individuals.append(
                Individual(net, fitness, acquired, order, crossed, diff if follows else None, known)
            )
        # A champion from before a change of the mask need not obey it.
        champion, steps = jury.choose(
            self.workers,
            at.generations,
            individuals,
            None if new_mask else at.champion,
            retry_champion=new_terms,
        )
        state = now.strategy.tell(at.strategy_state, np.array([i.fitness for i in individuals]))
        self.at = Checkpoint(
            at.generations + 1, [*at.changes, *changes], individuals, champion, state
        )
        self._jury, self._last_seconds = jury, time.perf_counter() - began
        return Generation(
            number=at.generations,
            experiment=now,
            changes=changes,
            individuals=individuals,
            champion=champion,
            strategy_state=state,
            steps=steps + sum(brood.steps for brood in broods),
            failed_trials=sum(brood.failed_trials for brood in broods),
            rejections=dict(Counter(name for refusal in refusals for name in refusal.by)),
            lost=len(orders) - len(individuals),
            seconds=self._last_seconds,
        )


def after_changes(experiment: Experiment, changes: Sequence[MadeChange]) -> Experiment:
    """The settings after these changes. What the user set is no longer the schedule's to change."""
    for change, scheduled, _ in changes:
        apply = experiment.with_settings if scheduled is None else experiment.changed
        experiment = apply(change.set)
    return experiment


def _edited(change: Change, parents: dict[int, Parent], checked: bool) -> dict[int, Parent]:
    left, reason = {}, ""
    for number, parent in parents.items():
        try:
            left[number] = Parent(change.edited(heir(*parent), checked=checked), {})
        except IconeError as error:
            reason = str(error)
    if not left:
        raise IconeError(f"no individual survives the change {change.describe()}: {reason}")
    return left


def _parents_of(
    orders: Sequence[tuple[int, Order]], parents: dict[int, Parent]
) -> dict[int, Parent]:
    return {n: parents[n] for _, order in orders for n in order[:2] if n is not None}


def _recipe(now: Experiment, generation: int) -> Recipe:
    plans = [plan for plan in now.plans if plan.until is None or generation < plan.until]
    variations = [(with_values(now.variation, plan.set), plan.share) for plan in plans]
    return Recipe(
        now.task, variations or [(now.variation, 1.0)], now.trials, now.combine, now.inheritance
    )
