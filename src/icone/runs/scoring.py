"""The very trials that scored the individuals of a generation."""

from icone.evolution.champion import Jury
from icone.evolution.streams import Purpose, trial_seeds
from icone.evolution.trials import TrialSet
from icone.runs.run import Run


def trials_of(
    run: Run, generation: int, *, validation: bool = False, run_code: bool = True
) -> TrialSet:
    """Those that gave the generation's `fitness`, or its `validation`."""
    number = run.generation(generation)
    now = run.experiment_at(number, run_code=run_code)
    if validation:
        return Jury(now, run.fact("experiment")["task"]["steps"], run.seed).trials
    now = now if number else now.opened()
    seeds = trial_seeds(run.seed, Purpose.TRIALS, now.trials, number)
    return TrialSet(now.task, seeds, now.stall, now.combine)
