"""icone on Ant-v5 and Swimmer-v5, beside neat-python and CMA-ES on a linear policy.

Run `python -m benchmarks.gymnasium_peers [CASE...] [--seeds N...] [--folder DIR]`. It keeps each
generation in the folder, so it can be stopped at any time, and goes on when it is run again.
"""

import argparse
import json
from functools import partial
from pathlib import Path
from statistics import median

import gymnasium

import icone
from benchmarks.gymnasium_searches import Linear, Neat, mean_return, search
from icone.workflow.gym_template import gym_experiment

FRESH = range(2**31, 2**31 + 20)
"""The episodes on which all champions are scored. No search draws such seeds."""
OWN_EPISODES, PEER_EPISODES = 1500, 3000


def evolved(env: gymnasium.Env, seed: int, place: Path, **settings):
    """The unedited file of `icone new --gym`, and the episodes that it may use at most."""
    if place.exists():
        run = icone.resume(place, workers=1, report=False)
    else:
        file = place.with_suffix(".py")
        file.write_text(gym_experiment(env.spec.id, file.parent)[0], "utf-8")
        run = icone.evolve(file, place, seed=seed, settings=settings, workers=1, report=False)
    experiment = run.experiment()
    validations = len(run.history) * experiment.candidates * experiment.validation_trials
    episodes = run.summary.evaluations * experiment.trials + validations
    assert episodes <= OWN_EPISODES, episodes
    return partial(experiment.task.policy, run.champion), episodes


def peer(kind: type, env: gymnasium.Env, seed: int, place: Path):
    return search(kind, env, seed, PEER_EPISODES, place.with_suffix(".pickle"))


CASES = {
    "ant": ("Ant-v5", evolved),
    "swimmer": ("Swimmer-v5", partial(evolved, target=350)),  # its goal is 340 on fresh episodes
    "ant-neat": ("Ant-v5", partial(peer, Neat)),
    "ant-linear": ("Ant-v5", partial(peer, Linear)),
}


def result(case: str, seed: int, folder: Path) -> dict[str, float]:
    place = folder / f"{case}-{seed}"
    if not (file := place.with_suffix(".json")).exists():
        id, method = CASES[case]
        env = gymnasium.make(id)
        start, episodes = method(env, seed, place)
        file.write_text(
            json.dumps({"return": mean_return(env, start, FRESH), "episodes": episodes})
        )
    return json.loads(file.read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    parser.add_argument("--folder", type=Path, default=Path("runs/gymnasium-peers"))
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    for case in given.cases or CASES:
        results = [result(case, seed, given.folder) for seed in given.seeds]
        returns, episodes = [r["return"] for r in results], max(r["episodes"] for r in results)
        each = ", ".join(f"{value:.1f}" for value in returns)
        print(
            f"{case}: median {median(returns):.1f} after {episodes} episodes ({each})", flush=True
        )


if __name__ == "__main__":
    main()
