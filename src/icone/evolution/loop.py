"""The generation loop."""

import math
import time
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from icone.evolution.champion import Jury
from icone.evolution.change import Change
from icone.evolution.changing import after_changes, changed_parents, due_changes
from icone.evolution.experiment import Experiment
from icone.evolution.generation import Checkpoint, Generation, MadeChange
from icone.evolution.ordering import Commission, commission, recipe
from icone.evolution.rearing import check_objectives, rear
from icone.evolution.work import Brood, breed
from icone.evolution.workers import Workers

SECONDS_PER_CHUNK = 0.4
"""Slow generations are cut into more chunks than workers, so that none waits long."""
MOST_CHUNKS_PER_WORKER = 4
TRIALS_WORTH_A_CHUNK = 32
"""With fewer, what each step costs in any case outweighs the better balance."""
MOST_TRIALS_PER_CHUNK = 2000


class Evolution:
    """`begin` sets a generation going and returns the call that finishes it."""

    def __init__(
        self, experiment: Experiment, seed: int, workers: Workers, at: Checkpoint | None = None
    ) -> None:
        self.seed, self.workers, self.at = seed, workers, at or Checkpoint()
        self.experiment = after_changes(experiment, self.at.changes)
        self._before = self.experiment
        """The settings before the changes that the next generation brings."""
        self._validation_steps = experiment.task.steps
        self._jury = Jury(self.experiment, self._validation_steps, seed)
        self._requested: list[MadeChange] = []
        self._last_seconds = 0.0

    def request(self, change: Change) -> None:
        """Have a change made before the next generation."""
        self.experiment.changed(change.set)  # It refuses another preset.
        self.experiment = after_changes(self.experiment, [MadeChange(change)])
        self._requested.append(MadeChange(change))

    def stop_reason(self) -> str | None:
        done, champion, experiment = self.at.generations, self.at.champion, self.experiment
        if done >= experiment.generations:
            return "it reached its last generation"
        for unit in "steps", "evaluations":
            if (budget := getattr(experiment, f"max_{unit}")) and getattr(self.at, unit) >= budget:
                return f"it used up its {budget:,} {unit}"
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
        began, at, number = time.perf_counter(), self.at, self.at.generations
        due = due_changes(self.experiment, at)
        self.experiment = after_changes(self.experiment, due)
        parents, changes = changed_parents(self.experiment, at, [*self._requested, *due])
        self._requested = []
        if type(self.experiment.strategy) is not type(self._before.strategy):
            at = at._replace(strategy_state=None)
        # The opening's strategy also selects from the first generation.
        selecting = self.experiment.opened() if number < 2 else self.experiment
        now = selecting if number == 0 else self.experiment
        asked = commission(selecting.strategy, now, self.seed, at, parents, _edit_mask(changes))
        chunks = asked.chunks(self.seed, at, self._chunk_count(len(asked.orders) * now.trials))
        results = self.workers.start(breed, recipe(now, number), chunks)
        return lambda: self._finish(now, changes, asked, results(), began)

    def _chunk_count(self, trials: int) -> int:
        each = min(MOST_CHUNKS_PER_WORKER, 1 + int(self._last_seconds / SECONDS_PER_CHUNK))
        each = max(1, min(each, trials // (self.workers.count * TRIALS_WORTH_A_CHUNK)))
        count = self.workers.count * each if self.workers.count > 1 else 1
        return max(count, trials // MOST_TRIALS_PER_CHUNK + 1)

    def _finish(
        self,
        now: Experiment,
        changes: list[MadeChange],
        asked: Commission,
        broods: list[Brood],
        began: float,
    ) -> Generation:
        at, jury = self.at, Jury(self.experiment, self._validation_steps, self.seed)
        new_terms = jury.terms != self._jury.terms
        individuals = rear(asked, broods, at, validations_hold=not new_terms)
        check_objectives(list(now.strategy.objectives), broods, at)
        # A champion from before a change of the mask need not obey it.
        holder = None if _edit_mask(changes) else at.champion
        champion, steps = jury.choose(
            self.workers, at.generations, individuals, holder, retry_champion=new_terms
        )
        fitness = [b.fitness if b else -math.inf for brood in broods for b in brood.births]
        comparable = _terms(now) == _terms(self._before)
        state = now.strategy.tell(asked.state, np.array(fitness), comparable=comparable)
        steps += sum(brood.steps for brood in broods)
        spent = at.steps + steps, at.evaluations + len(individuals)
        self.at = Checkpoint(
            at.generations + 1, [*at.changes, *changes], individuals, champion, state, *spent
        )
        self._before, self._jury = self.experiment, jury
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
        )


def _terms(experiment: Experiment) -> object:
    return experiment.task, experiment.combine, experiment.stall


def _edit_mask(changes: Sequence[MadeChange]) -> bool:
    return any(made.change.edits_mask for made in changes)
