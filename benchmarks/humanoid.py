"""The CPU time until the A-Series marches and walks, and what hardening its walker gains.

Run `python -m benchmarks.humanoid FOLDER [STAGE...] [--seeds N...] [--limit SECONDS]`. The runs and
their results are left in the folder, and a second call measures only what is missing there.
"""

import argparse
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

import icone
from icone.analysis.score import score_network
from icone.evolution import Generation
from icone.evolution.streams import Purpose, trial_seeds
from icone.evolution.trials import line_up
from icone.evolution.workers import Workers
from icone.worlds import Rollout
from icone.zoo.humanoid import WalkAhead, champion, servo_models

LIMIT = 1800
"""CPU seconds: 15 minutes on two cores."""
STEPS = 3000


class Finished(Exception):
    """Ends a run."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("stages", nargs="*", default=list(STAGES))
    parser.add_argument("--seeds", type=int, nargs="+", default=[11, 12, 13, 14, 15])
    parser.add_argument("--limit", type=float, default=LIMIT)
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    for stage in given.stages:
        for seed in given.seeds if stage in ("march", "walk") else given.seeds[:1]:
            out = given.folder / f"{stage}-seed{seed}"
            if not (result := out.with_suffix(".txt")).exists():
                shutil.rmtree(out, ignore_errors=True)  # an interrupted run has lost its CPU time
                result.write_text(STAGES[stage](out, seed, given.limit), encoding="utf-8")
            print(f"{stage}, seed {seed}: {result.read_text(encoding='utf-8')}", flush=True)


def march(out: Path, seed: int, limit: float) -> str:
    experiment = icone.load_experiment("humanoid-march")
    result = _until_goal(experiment, out, seed, limit)
    late = _footsteps_when_numb(experiment.task, icone.Run(out).champion)
    return f"{result}; at most {late:.0f} footsteps once its sensors are frozen"


def walk(out: Path, seed: int, limit: float) -> str:
    return _until_goal(icone.load_experiment("humanoid-walk"), out, seed, limit)


def unmasked(out: Path, seed: int, limit: float) -> str:
    """The same task and search from the bare sensors and motors, on two workers to the limit."""
    experiment, start = icone.load_experiment("humanoid-walk"), time.perf_counter()
    bare = icone.Network.for_task(experiment.task)

    def stop_in_time(generation: Generation) -> None:
        if time.perf_counter() - start > limit / 2:
            raise Finished

    endless = experiment.but(networks=bare, generations=10**6, stagnation=None)
    _evolve(endless, out, seed, stop_in_time, workers=2)
    return f"after {limit / 2:.0f} s on two cores, {_verdict(experiment.task, out, seed)}"


def robust(out: Path, seed: int, limit: float) -> str:
    start = time.process_time()

    def stop_in_time(generation: Generation) -> None:
        if time.process_time() - start > limit:
            raise Finished

    seconds = _evolve(icone.load_experiment("humanoid-robust"), out, seed, stop_in_time)
    return f"{seconds:.0f} CPU s, {len(icone.Run(out).history)} generations"


def unseen(out: Path, seed: int, limit: float) -> str:
    """The walker and the champion of `robust`, once with each of 3 × 50 new servo models."""
    nets = [champion("walker"), icone.Run(out.with_name(f"robust-seed{seed}")).champion]
    lines = ["the walker, then the hardened one"]
    for draw in 1000 + seed, 2000 + seed, 3000 + seed:
        task, seeds = (
            WalkAhead(models=servo_models(50, draw)),
            trial_seeds(draw, Purpose.SCORING, 50),
        )
        outcome = (rollout := Rollout(*line_up(task, nets, seeds))).run()
        aside = abs(rollout.figure().body_positions[:, 1, 1]) > task.world.arena.beside - 0.2
        stopped = outcome.failed | (outcome.metrics["upright"] == 0)
        counts = {
            "cover 1 m": (outcome.metrics["distance"] >= 1) & ~outcome.failed,
            "also last 30 s": (outcome.metrics["walked"] >= 1) & ~outcome.failed,
            "fall": stopped & ~aside,
            "reach a side barrier": stopped & aside,
        }
        lines.append(
            ", ".join(f"{what} {rows.reshape(2, -1).sum(1)}" for what, rows in counts.items())
        )
    return "\n  ".join(lines)


def _until_goal(experiment: icone.Experiment, out: Path, seed: int, limit: float) -> str:
    """Evolve until a champion fails at most once in 16 fresh trials. Judging counts as time."""
    task, start = experiment.task.but(steps=STEPS), time.process_time()
    (goal,) = task.goals

    def stop_if_passed(generation: Generation) -> None:
        best, failures = generation.champion, 0
        judged_in_full = generation.experiment.validation_steps == STEPS
        if judged_in_full and best.since == generation.number:
            for batch in range(4):
                first = 10_000 * seed + 10 * generation.number + batch
                failures += (~goal.passes(_metrics(task, best.net, 4, first)[goal.metric])).sum()
                if failures > 1:
                    break
            else:
                raise Finished
        if time.process_time() - start > limit:
            raise Finished

    seconds = _evolve(experiment, out, seed, stop_if_passed)
    return f"after {seconds:.0f} CPU s, {_verdict(task, out, seed)}"


def _verdict(task: icone.Task, out: Path, seed: int) -> str:
    """On trials that had no say in when the run stopped."""
    run, task = icone.Run(out), task.but(steps=STEPS)
    metrics = _metrics(task, run.champion, 10, 10_000 * seed - 1)
    height = f"feet {1000 * np.median(metrics['foot_height']):.0f} mm high"
    verdict = task.verdict(metrics)
    return f"{len(run.history)} generations, it {verdict}, {height}"


def _evolve(
    experiment: icone.Experiment,
    out: Path,
    seed: int,
    watch: Callable[[Generation], None],
    workers: int = 1,
) -> float:
    start = time.process_time()
    with suppress(Finished):
        quiet = {"progress": False, "report": False}
        icone.evolve(experiment, out, seed=seed, workers=workers, on_generation=watch, **quiet)
    return time.process_time() - start


def _metrics(task: icone.Task, net: icone.Network, trials: int, seed: int) -> dict[str, np.ndarray]:
    """A trial in which the physics broke down counts as 0 in each."""
    score = score_network(task, net, trials, seed, Workers())
    sound = np.isfinite(score.trial_fitness)
    return {name: sound * np.array(values) for name, values in score.metrics.items()}


def _footsteps_when_numb(task: icone.Task, net: icone.Network) -> float:
    """From second 7 to 15, if the sensors keep the values that they had at second 5."""
    rollout = Rollout(*line_up(task.but(steps=1500), [net], trial_seeds(0, Purpose.SCORING, 3)))
    trials, frozen, before = rollout.trials, None, 0
    while rollout.step():
        frozen = trials.sensors.copy() if trials.step <= 500 else frozen
        trials.sensors[:] = frozen
        before = trials.metrics["footsteps"].copy() if trials.step <= 700 else before
    return (trials.metrics["footsteps"] - before).max()


STAGES = {"march": march, "walk": walk, "unmasked": unmasked, "robust": robust, "unseen": unseen}

if __name__ == "__main__":
    main()
