"""The CPU time until a robot walks: from `icone new --robot`, and for the built-in walkers.

Run `python -m benchmarks.own_robot FOLDER [CASE...] [--a1 URDF] [--seeds N...]`. The A1 is the
`a1/a1.urdf` of the pybullet package's data. The runs are left in the folder.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

import numpy as np

import icone
from icone.analysis.score import score_network
from icone.evolution import Generation
from icone.evolution.strategies.parameters import parameters
from icone.evolution.workers import Workers
from icone.workflow.robot_template import robot_experiment

# The metres to walk in 10 s, and the CPU seconds allowed: 5 or 10 minutes on two cores.
BARS = {
    "ant": (10.0, 600),
    "a1": (3.0, 1200),
    **dict.fromkeys(["walker-4", "walker", "walker-8", "walker-20", "walker-heading"], (3.0, 1200)),
}
LEAST_TURN, MOST_ERROR = 30, 15
PASSES = 3
"""A run stops after so many passes in a row: among many champions, one passes once by luck."""

Judge = Callable[[icone.Network, int], tuple[bool, str]]


class Finished(Exception):
    """Carries the result out of a run."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("cases", nargs="*", default=list(BARS))
    parser.add_argument("--a1", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[11, 12, 13])
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    robots = {"ant": Path(str(files("gymnasium") / "envs/mujoco/assets/ant.xml")), "a1": given.a1}
    for case in given.cases:
        source = case
        if case in robots:
            if robots[case] is None:
                print(f"{case}: skipped, since --{case} is not given")
                continue
            source = given.folder / f"{case}.py"
            source.write_text(robot_experiment(robots[case], given.folder)[0], encoding="utf-8")
        for seed in given.seeds:
            result = measure(source, given.folder / f"{case}-seed{seed}", seed, *BARS[case])
            print(f"{case}, seed {seed}: {result}", flush=True)


def measure(source: Path | str, out: Path, seed: int, metres: float, limit: float) -> str:
    """Evolve until a champion passes on fresh trials. The time of judging it counts too."""
    start, task = time.process_time(), icone.load_experiment(source).task
    judge: Judge = partial(steers if "heading" in task.sensors else walks, task, metres)

    def stop_if_passed(generation: Generation) -> None:
        champion = generation.champion
        promising = champion.generation == generation.number and champion.fitness >= metres
        first = 10_000 * seed + 10 * generation.number
        passed = promising and all(judge(champion.net, first + n)[0] for n in range(PASSES))
        if (seconds := time.process_time() - start) > limit:
            raise Finished(f"failed: {champion.fitness:.1f} m after {limit} CPU s")
        if passed:
            free = len(parameters(champion.net, generation.experiment.variation, None).ids)
            # The trials that are reported had no say in when the run stopped.
            confirmed, how = judge(champion.net, first + PASSES)
            raise Finished(
                f"{'passed' if confirmed else 'failed'} after {seconds:.0f} CPU s, "
                f"{generation.number + 1} generations, {free} parameters: {how}"
            )

    try:
        run = icone.evolve(
            source, out, seed=seed, workers=1, progress=False, report=False,
            on_generation=stop_if_passed,
        )  # fmt: skip
    except Finished as finished:
        return str(finished)
    return f"failed: the run ended at {run.summary.champion_fitness:.1f} m"


def walks(task: icone.Task, metres: float, net: icone.Network, seed: int) -> tuple[bool, str]:
    walked, metrics = _trials(task, metres, net, seed, 10)
    return walked.sum() >= 8, f"{walked.sum()} of 10, median {np.median(metrics['distance']):.1f} m"


def steers(task: icone.Task, metres: float, net: icone.Network, seed: int) -> tuple[bool, str]:
    """In 8 of 10 trials with a clear turn to the left, and in 8 of 10 with one to the right."""
    walked, metrics = _trials(task, metres, net, seed, 60)
    followed = walked & (metrics["heading_error"] <= MOST_ERROR)
    left, right = (followed[side * metrics["heading"] >= LEAST_TURN][:10].sum() for side in (1, -1))
    distance, error = np.median(metrics["distance"]), np.median(metrics["heading_error"])
    how = f"{left} of 10 left, {right} of 10 right, median {distance:.1f} m and {error:.0f}° off"
    return min(left, right) >= 8, how


def _trials(task: icone.Task, metres: float, net: icone.Network, seed: int, count: int):
    """`Walk` ends a trial, as not upright, once anything but a foot touches."""
    score = score_network(task, net, count, seed, Workers())
    metrics = {name: np.array(values) for name, values in score.metrics.items()}
    sound = np.isfinite(score.trial_fitness)
    return sound & (metrics["upright"] > 0) & (metrics["distance"] >= metres), metrics


if __name__ == "__main__":
    main()
