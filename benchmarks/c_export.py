"""`python -m benchmarks.c_export EXPERIMENT NETWORK`: exported C in the loop with the simulator."""

import sys

import numpy as np

import icone
from icone.evolution.trials import line_up
from icone.formats.c import CompiledC
from icone.worlds import Rollout

TRIALS = 30


def main(experiment: str, network: str) -> None:
    task, net = icone.load_experiment(experiment).task, icone.load(network)
    lineup = line_up(task, [net], np.random.SeedSequence(1).spawn(TRIALS))
    controllers = {"Controller": lineup.controllers} | {
        numbers: CompiledC(net, task, TRIALS, numbers=numbers) for numbers in ("float", "fixed")
    }
    for name, each in controllers.items():
        outcome = Rollout(*lineup._replace(controllers=each)).run()
        distance = outcome.metrics["distance"]
        error = distance.std(ddof=1) / np.sqrt(TRIALS)
        print(f"{name:10} {distance.mean():.2f} ± {error:.2f} m; {task.verdict(outcome.metrics)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
