"""The very trials that scored the individuals of a generation."""

from typing import NamedTuple

from icone.evolution.champion import Jury
from icone.evolution.stalling import Stall
from icone.evolution.streams import Purpose, trial_seeds
from icone.evolution.trials import Seeds, combined, spread_trials
from icone.evolution.workers import Workers
from icone.network import Network
from icone.runs.run import Run
from icone.worlds import AnyTask


class TrialSet(NamedTuple):
    task: AnyTask
    seeds: Seeds
    stall: Stall | None
    combine: str | float

    def fitness(self, net: Network) -> float:
        outcome = spread_trials(Workers(), self.task, [net], self.seeds, self.stall)
        return float(combined(outcome.fitness.reshape(1, -1), self.combine)[0])


def trials_of(
    run: Run, generation: int, *, validation: bool = False, run_code: bool = True
) -> TrialSet:
    """Those that gave the generation's `fitness`, or its `validation`."""
    number = run.generation(generation)
    now = run.experiment_at(number, run_code=run_code)
    if validation:
        task = Jury(now, run.fact("experiment")["task"]["steps"], run.seed).task
        seeds = trial_seeds(run.seed, Purpose.VALIDATION, now.validation_trials)
        return TrialSet(task, seeds, now.stall, now.combine)
    now = now if number else now.opened()
    seeds = trial_seeds(run.seed, Purpose.TRIALS, now.trials, number)
    return TrialSet(now.task, seeds, now.stall, now.combine)
