"""The search methods on four quick tasks, at equal numbers of simulated steps.

Run `python -m benchmarks.search_methods [TASK...]`. Each figure is a champion's fitness on fresh
trials. Steps on validation trials count.
"""

import sys
from statistics import median

import numpy as np

import icone
from icone.analysis.score import score_network
from icone.evolution.loop import Evolution
from icone.evolution.workers import Workers
from icone.zoo.poles import DoublePole

SEEDS = range(1, 6)
METHODS = {
    "hybrid": icone.Hybrid(),
    "hybrid, tune=False": icone.Hybrid(tune=False),
    "tournament": icone.Tournament(),
    "niching": icone.Niching(),
    "cmaes": icone.CMAES(),
    "cmaes, mutate_every=10": icone.CMAES(mutate_every=10),
    "the same, complete=False": icone.CMAES(mutate_every=10, complete=False),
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
    """Each with its budget of steps. All but the chain start without a synapse."""

    def bare(task, **settings):
        return icone.Experiment(task, icone.Network.for_task(task), **settings)

    alike = {"trials": 1, "validation_trials": 1, "score_trials": 1}
    chain = icone.load_experiment("chain-neighbours")
    return {
        "xor": (bare(Xor()), 120_000),
        "latch": (bare(Latch()), 200_000),
        "poles": (bare(DoublePole(steps=1000), **alike), 150_000),
        "chain": (icone.Experiment(chain.task.but(steps=500), chain.networks), 1_000_000),
    }


def result(experiment: icone.Experiment, seed: int, budget: int) -> float:
    evolution = Evolution(experiment, seed, Workers())
    while (budget := budget - (generation := evolution.begin()()).steps) >= 0:
        champion = generation.champion.net
    return score_network(
        experiment.task, champion, experiment.score_trials, seed, Workers()
    ).fitness


def main() -> None:
    known = problems()
    for name in sys.argv[1:] or known:
        experiment, budget = known[name]
        for method, strategy in METHODS.items():
            chosen = experiment.with_settings({"strategy": strategy})
            scores = sorted(result(chosen, seed, budget) for seed in SEEDS)
            every = " ".join(f"{score:.3g}" for score in scores)
            print(f"{name:6} {method:25} median {median(scores):<8.3g} {every}", flush=True)


if __name__ == "__main__":
    main()
