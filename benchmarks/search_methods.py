"""The search methods on quick tasks, at equal numbers of steps.

Run `python -m benchmarks.search_methods [TASK...]`. Each figure is a champion's fitness on fresh
trials. Steps on validation trials count.
"""

import argparse
from statistics import median

import numpy as np

import icone
from icone.analysis.score import score_network
from icone.evolution.loop import Evolution
from icone.evolution.workers import Workers
from icone.zoo.poles import DoublePole

METHODS = {
    "hybrid": icone.Hybrid(),
    "tournament": icone.Tournament(),
    "niching": icone.Niching(),
    "cmaes": icone.CMAES(),
    "cmaes, mutate_every=10": icone.CMAES(mutate_every=10),
}


class Xor(icone.SignalTask):
    """Give the product of two signs. That takes a hidden neuron."""

    sensors = ["a", "b"]
    motors = ["out"]
    steps: int = 16

    def reset(self, trials):
        # Each case once, in an order that cannot be learnt.
        trials.state["cases"] = np.argsort([trials.uniform() for _ in range(4)], axis=0).T
        self.show(trials, 0)

    def step(self, trials):
        if trials.step % 4 == 0:
            error = trials.motor("out") - trials.sensors.prod(axis=1)
            trials.fitness += (1 - error**2) / 4
            self.show(trials, trials.step // 4 % 4)

    def show(self, trials, place):
        trials.sensors[:] = 2 * np.transpose(np.divmod(trials.state["cases"][:, place], 2)) - 1


class Latch(icone.SignalTask):
    """Give the sign of the last pulse, which is noisy. That takes a loop."""

    sensors = ["pulse"]
    motors = ["out"]
    steps: int = 100

    def reset(self, trials):
        trials.state["last"] = np.zeros(trials.rows)

    def step(self, trials):
        last = trials.state["last"]
        trials.fitness += last * trials.motor("out") / self.steps
        pulse = (trials.uniform() < 0.1) * np.sign(trials.normal())
        trials.sensor("pulse")[:] = 0.5 * pulse + trials.normal(0, 0.05)
        trials.state["last"] = np.where(pulse != 0, pulse, last)


def problems() -> dict[str, tuple[icone.Experiment, int]]:
    """Each with its budget of steps. All start without a synapse."""

    def bare(task, **settings):
        return icone.Experiment(task, icone.Network.for_task(task), **settings)

    alike = {"trials": 1, "validation_trials": 1, "score_trials": 1}
    return {
        "xor": (bare(Xor()), 120_000),
        "latch": (bare(Latch()), 200_000),
        "poles": (bare(DoublePole(steps=1000), **alike), 150_000),
    }


def result(experiment: icone.Experiment, seed: int, budget: int) -> float:
    """Of the champion after the last generation that fits the budget."""
    evolution = Evolution(experiment, seed, Workers())
    while (generation := evolution.begin()()) and evolution.at.steps <= budget:
        net = generation.champion.net
    return score_network(experiment.task, net, experiment.score_trials, seed, Workers()).fitness


def compare(name: str, seeds: range) -> None:
    experiment, budget = problems()[name]
    for method, strategy in METHODS.items():
        chosen = experiment.with_settings({"strategy": strategy})
        scores = sorted(result(chosen, seed, budget) for seed in seeds)
        every = " ".join(f"{score:.3g}" for score in scores)
        print(f"{name:6} {method:25} median {median(scores):<8.3g} {every}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", default=list(problems()))
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=1)
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.seeds)
    for name in given.tasks:
        compare(name, seeds)


if __name__ == "__main__":
    main()
