"""How tall a hurdle a ring can master, if the track's last one rises whenever it has done so.

`python -m benchmarks.chain_hurdle FOLDER` steers one run, and judges each height on fresh trials.
The same command continues where it was stopped.
"""

import argparse
from pathlib import Path

import icone
from icone.analysis.score import scoring_task
from icone.analysis.study.judging import judge_network
from icone.evolution import Generation
from icone.evolution.settings import with_values
from icone.evolution.streams import Purpose, trial_seeds
from icone.evolution.trials import spread_trials
from icone.evolution.workers import Workers
from icone.zoo.chain.goals import MASTERS

RISE = 0.01
TEST_TRIALS = 8
READY = MASTERS.but(share=0.75)
# A ring that has come this far is worth keeping, and one trial is enough to rank its offspring.
CLIMBING = {"restart_after": None, "trials": 1, "validation_trials": 4}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--experiment", default="chain-mixed")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=30_000_000)
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()

    options = {"workers": given.workers, "on_generation": _Raiser(given.folder), "progress": False}
    settings = {"max_steps": given.steps, "generations": 100_000}
    if given.folder.exists():
        more = icone.Run(given.folder).settings()["max_steps"] != given.steps
        run = icone.resume(given.folder, settings=settings if more else None, **options)
    else:
        run = icone.evolve(
            given.experiment, given.folder, seed=given.seed, settings=settings, **options
        )
    _judge_heights(run)


class _Raiser:
    """Tests each new champion on trials of its own, which the final judging does not use."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._tested, self._mastered = folder, None, 0.0

    def __call__(self, generation: Generation) -> None:
        experiment, champion = generation.experiment, generation.champion
        *others, (length, height, gap) = experiment.task.world.track.last_hurdles
        subject = height, champion.generation, champion.number
        # The next generation is under way already, so a rise comes one later.
        if height <= self._mastered or subject == self._tested:
            return
        self._tested = subject
        seeds = trial_seeds(0, Purpose.TRIALS, TEST_TRIALS, generation.number)
        task = scoring_task(experiment)
        outcome = spread_trials(Workers(), task, [champion.net], seeds, experiment.stall)
        if READY.met(outcome.metrics[READY.metric]):
            self._mastered = height
            taller = [*others, (length, round(height + RISE, 3), gap)]
            icone.steer(self._folder, set=CLIMBING | {"last_hurdles": taller})


def _judge_heights(run: icone.Run) -> None:
    """For each height, the last champion that the run had under it."""
    task, seeds = scoring_task(run.experiment()), trial_seeds(run.seed, Purpose.SCORING, 10)
    stages, steps = {}, 0
    for row in run.generations():
        steps += row["steps"]
        hurdles = run.settings(row["number"])["last_hurdles"]
        stages[hurdles[-1][1]] = hurdles, row, steps
    for height, (hurdles, row, steps) in stages.items():
        champion = run.network(row["champion_generation"], row["champion_number"])
        there = with_values(task, {"last_hurdles": hurdles})
        outcome, goals = judge_network(there, champion, seeds, [MASTERS])
        passes = MASTERS.passes(outcome.metrics[MASTERS.metric]).sum()
        print(
            f"{height:.2f} m, at {steps / 1e6:.1f} million steps: {passes} of {len(seeds)} trials "
            f"pass; mastered in MuJoCo too: {goals[MASTERS.name].met_in_mujoco}"
        )


if __name__ == "__main__":
    main()
