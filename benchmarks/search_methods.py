"""The search methods on quick tasks, and the presets on the chain, at equal numbers of steps.

Run `python -m benchmarks.search_methods [TASK...]`. Each figure is a champion's fitness on fresh
trials. Steps on validation trials count.
"""

import argparse
import math
from itertools import product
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


def champions(experiment: icone.Experiment, seed: int, budget: int):
    """After each generation that fits the budget, the steps spent and the champion."""
    evolution = Evolution(experiment, seed, Workers())
    while (generation := evolution.begin()()) and evolution.at.steps <= budget:
        yield evolution.at.steps, generation.champion.net


def result(experiment: icone.Experiment, seed: int, budget: int) -> float:
    *_, (_, net) = champions(experiment, seed, budget)
    return score_network(experiment.task, net, experiment.score_trials, seed, Workers()).fitness


def compare(name: str, seeds: range) -> None:
    experiment, budget = problems()[name]
    for method, strategy in METHODS.items():
        chosen = experiment.with_settings({"strategy": strategy})
        scores = sorted(result(chosen, seed, budget) for seed in seeds)
        every = " ".join(f"{score:.3g}" for score in scores)
        print(f"{name:6} {method:25} median {median(scores):<8.3g} {every}", flush=True)


def compare_on_track(name: str, seeds: range, budget: int) -> None:
    """The zone that the champion passes in half of ten fresh trials, after each million steps."""
    for seed, preset in product(seeds, ["default", "thesis"]):
        experiment = icone.load_experiment(name, {"preset": preset})
        task = experiment.task.but(steps=experiment.score_steps)
        latest = {math.ceil(steps / 1e6): net for steps, net in champions(experiment, seed, budget)}
        found = [score_network(task, net, 10, seed, Workers()).metrics for net in latest.values()]
        zones = " ".join(f"{sorted(metrics['zone'])[5]:.0f}" for metrics in found)
        distance = median(found[-1]["distance"])
        print(f"{name} seed {seed} {preset:8} zones {zones}, {distance:.1f} m", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", default=[*problems(), "chain-enforced"])
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--millions", type=int, default=15, help="the steps of a chain's run")
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.seeds)
    for name in given.tasks:
        if name in problems():
            compare(name, seeds)
        else:
            compare_on_track(name, seeds, given.millions * 10**6)


if __name__ == "__main__":
    main()
