"""The generation loop."""

import math
import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from icone.evolution.champion import Jury
from icone.evolution.change import Change
from icone.evolution.changing import after_changes, due_changes
from icone.evolution.experiment import Experiment
from icone.evolution.fitness_code import scorer
from icone.evolution.generation import Checkpoint, Generation, MadeChange
from icone.evolution.ordering import Commission, commission, recipe
from icone.evolution.rearing import check_objectives, rear
from icone.evolution.stock import Stock, stock_after
from icone.evolution.user_code import user_classes
from icone.evolution.work import Brood, breed
from icone.evolution.workers import Workers

SECONDS_PER_CHUNK = 0.4
"""Slow generations are cut into more chunks than workers, so that none waits long."""
MOST_CHUNKS_PER_WORKER = 4
TRIALS_WORTH_A_CHUNK = 32
"""With fewer, what each step costs in any case outweighs the better balance."""
MOST_TRIALS_PER_CHUNK = 2000


class Outline(NamedTuple):
    """The next generation, before any work is done on it."""

    experiment: Experiment
    """After the changes that it brings."""
    now: Experiment
    """The same, but for the opening."""
    stock: Stock
    asked: Commission
    champion_fitness: float


class Evolution:
    """`begin` sets a generation going and returns the call that finishes it."""

    def __init__(
        self, experiment: Experiment, seed: int, workers: Workers, at: Checkpoint | None = None
    ) -> None:
        self.seed, self.workers, self.at = seed, workers, at or Checkpoint()
        self.first = experiment
        """As the run began."""
        self.experiment = after_changes(experiment, self.at.changes)
        self._before = self.experiment
        """The settings before the changes that the next generation brings."""
        self._validation_steps = experiment.task.steps
        self._jury = Jury(self.experiment, self._validation_steps, seed)
        self._last_seconds = 0.0
        self._scorer_sent = [type(scorer(experiment.task))]
        """In a list, since a copy of this object shares the workers."""
        self.requested: tuple[Change, ...] = ()
        """The user's changes for the next generation, until it is finished."""
        for change in self.at.pending:
            self.request(change)

    def request(self, change: Change) -> None:
        """Have a change made before the next generation."""
        self.experiment.with_code(change).changed(change.set)  # It refuses another preset.
        self.experiment = after_changes(self.experiment, [MadeChange(change)])
        self.requested += (change,)

    def withdraw(self) -> None:
        """Go back to the settings of the last finished generation."""
        self.experiment, self.requested = self._before, ()
        self.equip(self.experiment)

    def equip(self, experiment: Experiment, *, again: bool = False) -> None:
        """Give the workers this experiment's code for the fitness."""
        if self._scorer_sent != [cls := type(scorer(experiment.task))] or again:
            self.workers.use(user_classes([self.first, experiment.task]))
            self._scorer_sent[:] = [cls]

    def stop_reason(self) -> str | None:
        done, champion, experiment = self.at.generations, self.at.champion, self.experiment
        if done >= experiment.generations:
            return "it reached its last generation"
        for unit in "steps", "evaluations":
            if (budget := getattr(experiment, f"max_{unit}")) and getattr(self.at, unit) >= budget:
                return f"it used up its {budget:,} {unit}"
        if champion is None or self._has_new_terms():
            return None
        if any(change.edits_mask or change.edits_population for change in self.requested):
            return None
        if experiment.target is not None and champion.fitness >= experiment.target:
            return f"the champion reached the target {experiment.target:g}"
        if experiment.stagnation is not None and done - 1 - champion.since >= experiment.stagnation:
            return f"no better champion came in {experiment.stagnation} generations"
        return None

    def outline(self) -> Outline:
        at, number = self.at, self.at.generations
        # A score from before the user changed the terms meets no condition.
        holds = at.champion and not (self.requested and self._has_new_terms())
        fitness = at.champion.fitness if at.champion and holds else -math.inf
        due = due_changes(self.experiment, at, fitness)
        experiment = after_changes(self.experiment, due)
        stock = stock_after(experiment, at, [*map(MadeChange, self.requested), *due])
        stock.afresh |= type(experiment.strategy) is not type(self._before.strategy)
        # The opening's strategy also selects from the first generation.
        selecting = experiment.opened() if number < 2 else experiment
        now = selecting if number == 0 else experiment
        asked = commission(selecting.strategy, now, self.seed, at, stock)
        return Outline(experiment, now, stock, asked, fitness)

    def begin(self) -> Callable[[], Generation]:
        began, number, outline = time.perf_counter(), self.at.generations, self.outline()
        self.experiment, now, _, asked, fitness = outline
        count = self._chunk_count(len(asked.orders) * now.trials)
        self.equip(now)
        chunks = asked.chunks(self.seed, number, fitness, count)
        results = self.workers.start(breed, recipe(now, number), chunks)
        return lambda: self._finish(outline, results(), began)

    def _has_new_terms(self) -> bool:
        return Jury(self.experiment, self._validation_steps, 0).terms != self._jury.terms

    def _chunk_count(self, trials: int) -> int:
        each = min(MOST_CHUNKS_PER_WORKER, 1 + int(self._last_seconds / SECONDS_PER_CHUNK))
        each = max(1, min(each, trials // (self.workers.count * TRIALS_WORTH_A_CHUNK)))
        count = self.workers.count * each if self.workers.count > 1 else 1
        return max(count, trials // MOST_TRIALS_PER_CHUNK + 1)

    def _finish(self, outline: Outline, broods: list[Brood], began: float) -> Generation:
        now, asked, changes = outline.now, outline.asked, outline.stock.changes
        at, jury = self.at, Jury(self.experiment, self._validation_steps, self.seed)
        new_terms = jury.terms != self._jury.terms
        individuals = rear(asked, broods, at, validations_hold=not new_terms)
        check_objectives(list(now.strategy.objectives), broods, at)
        holder = None if outline.stock.deposed else at.champion
        champion, steps = jury.choose(
            self.workers, at.generations, individuals, holder, retry_champion=new_terms
        )
        fitness = [b.fitness if b else -math.inf for brood in broods for b in brood.births]
        comparable = _terms(now) == _terms(self._before)
        state = now.strategy.tell(
            asked.state, np.array(fitness[: asked.own]), comparable=comparable
        )
        if max(fitness[asked.own :], default=-math.inf) > max(fitness[: asked.own]):
            state = None  # A newcomer leads, and the search has to go on from there.
        steps += sum(brood.steps for brood in broods)
        spent = at.steps + steps, at.evaluations + len(individuals)
        log = [*at.changes, *changes]
        self.at = Checkpoint(
            at.generations + 1, log, individuals, champion, state, *spent, past=at.past
        )
        self._before, self._jury, self.requested = self.experiment, jury, ()
        self._last_seconds = time.perf_counter() - began
        refusers = (name for brood in broods for refusal in brood.refusals for name in refusal.by)
        return Generation(
            number=at.generations,
            experiment=now,
            changes=changes,
            individuals=individuals,
            champion=champion,
            strategy_state=state,
            steps=steps,
            failed_trials=sum(brood.failed_trials for brood in broods),
            rejections=dict(Counter(refusers)),
            lost=len(asked.orders) - len(individuals),
            seconds=self._last_seconds,
            rescored=bool(at.generations) and (new_terms or not comparable),
        )


def _terms(experiment: Experiment) -> object:
    return experiment.task, experiment.combine, experiment.stall
