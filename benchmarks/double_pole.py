"""How many evaluations the double pole takes, in 20 seeds.

Run `python -m benchmarks.double_pole [EXPERIMENT...]`.
"""

import math
import sys
from statistics import fmean, median

import icone
from icone.analysis.score import score_network
from icone.evolution.loop import Evolution
from icone.evolution.strategies import ranking
from icone.evolution.workers import Workers

SEEDS = range(1, 21)
LONG_TEST_STEPS = 100_000
GRID_STARTS, GRID_PASS = 625, 200


def main() -> None:
    for name in sys.argv[1:] or ["double-pole", "double-pole-no-velocities"]:
        experiment = icone.load_experiment(name)
        evaluations, trials = zip(*(cost(experiment, seed) for seed in SEEDS), strict=True)
        print(f"{name}: {sum(map(math.isfinite, evaluations))} of {len(SEEDS)} solved")
        for what, counts in ("evaluations", evaluations), ("with validation", trials):
            print(f"  {what}: median {median(counts):g}, mean {fmean(counts):.0f}:", *counts)


def cost(experiment: icone.Experiment, seed: int) -> tuple[float, float]:
    """The individuals up to the end of the generation that solves it, and those plus validations.

    As in the paper, only each generation's best is tested, and those tests are not counted.
    """
    evolution, evaluations, validations = Evolution(experiment, seed, Workers()), 0, 0
    while not evolution.stop_reason():
        individuals = evolution.begin()().individuals
        evaluations += len(individuals)
        validations += sum(each.validation is not None for each in individuals)
        best = individuals[ranking([each.fitness for each in individuals])[0]]
        if solves(experiment.task, best.net, best.fitness):
            return evaluations, evaluations + validations
    return math.inf, math.inf


def solves(task, net: icone.Network, fitness: float) -> bool:
    if task.steps == LONG_TEST_STEPS:
        return fitness == LONG_TEST_STEPS
    # Whoever balances for 1,000 steps has a fitness of at least 0.1. The cheaper test comes first.
    return (
        fitness >= 0.1
        and _balanced(task.but(start="grid"), net, GRID_STARTS) >= GRID_PASS
        and _balanced(task.but(steps=LONG_TEST_STEPS), net, 1) == 1
    )


def _balanced(task, net: icone.Network, trials: int) -> int:
    return (
        score_network(task, net, trials, 0, Workers()).metrics["balanced_steps"].count(task.steps)
    )


if __name__ == "__main__":
    main()
