"""Judging a network on trials that evolution never saw."""

from collections.abc import Callable
from typing import NamedTuple

from icone.evolution import Experiment
from icone.evolution.streams import Purpose, trial_seeds
from icone.evolution.trials import combined, line_up, start_trials
from icone.evolution.workers import Workers
from icone.network import Network
from icone.worlds import AnyTask, Outcome, Recording, record


class Score(NamedTuple):
    fitness: float
    """The mean over the trials; minus infinity if one failed."""
    trial_fitness: list[float]
    metrics: dict[str, list[float]]
    """One value for each trial."""
    failed_trials: int
    verdict: str
    steps: int
    """The length of a trial."""
    mujoco: "Score | None" = None
    """The same trials in MuJoCo, if the task runs on another engine."""

    def sentences(self) -> list[str]:
        count = len(self.trial_fitness)
        failed = f", {self.failed_trials} of which failed" if self.failed_trials else ""
        verdict = f"; it {self.verdict}" if self.verdict else ""
        trials = f"{count} fresh trial{'s' * (count > 1)} of {self.steps:,} steps"
        own = f"fitness {self.fitness:.6g} on {trials}{failed}{verdict}"
        if self.mujoco is None:
            return [own[0].upper() + own[1:]]
        other = self.mujoco.sentences()[0].replace(f" on {trials}", "")
        return [f"Planar: {own}", f"MuJoCo: {other[0].lower()}{other[1:]}"]


def scoring_task(experiment: Experiment) -> AnyTask:
    return experiment.task.but(steps=experiment.score_steps or experiment.task.steps)


def score_network(task: AnyTask, net: Network, trials: int, seed: int, workers: Workers) -> Score:
    return start_scoring(task, net, trials, seed, workers)()


def start_scoring(
    task: AnyTask, net: Network, trials: int, seed: int, workers: Workers
) -> Callable[[], Score]:
    """Set `score_network` going. Call what is returned for the score."""
    outcome = start_trials(workers, task, [net], trial_seeds(seed, Purpose.SCORING, trials))
    if getattr(task, "engine", "mujoco") == "mujoco":
        return lambda: _score(task, outcome(), None)
    in_mujoco = start_scoring(task.but(engine="mujoco"), net, trials, seed, workers)
    return lambda: _score(task, outcome(), in_mujoco())


def _score(task: AnyTask, outcome: Outcome, in_mujoco: Score | None) -> Score:
    return Score(
        fitness=float(combined(outcome.fitness, "mean")),
        trial_fitness=outcome.fitness.tolist(),
        metrics={name: values.tolist() for name, values in outcome.metrics.items()},
        failed_trials=int(outcome.failed.sum()),
        verdict=task.verdict(outcome.metrics),
        steps=task.steps,
        mujoco=in_mujoco,
    )


def record_trials(task: AnyTask, net: Network, trials: int, seed: int) -> Recording:
    """A recording of the first trials that `score_network` runs."""
    return record(*line_up(task, [net], trial_seeds(seed, Purpose.SCORING, trials)))[1]
