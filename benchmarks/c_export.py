"""`python -m benchmarks.c_export`: the humanoid's walker, as compiled C in the loop."""

import numpy as np

from icone.evolution.trials import line_up
from icone.formats.c import CompiledC
from icone.worlds import Rollout
from icone.zoo.humanoid import WalkAhead, champion

TRIALS = 30


def main() -> None:
    task, net = WalkAhead(steps=3000), champion("walker")
    lineup = line_up(task, [net], np.random.SeedSequence(1).spawn(TRIALS))
    controllers = {"Controller": lineup.controllers} | {
        numbers: CompiledC(net, task, TRIALS, numbers=numbers) for numbers in ("float", "fixed")
    }
    for name, each in controllers.items():
        outcome = Rollout(*lineup._replace(controllers=each)).run()
        distance = outcome.metrics["distance"]
        error = distance.std(ddof=1) / np.sqrt(TRIALS)
        print(f"{name:10} {distance.mean():.3f} ± {error:.3f} m; {task.verdict(outcome.metrics)}")


if __name__ == "__main__":
    main()
