"""Judging champions by goals, on trials that evolution never saw."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from icone.analysis.score import scoring_task
from icone.analysis.study.results import Attainment, RunResult, assignments
from icone.errors import unknown
from icone.evolution import Experiment
from icone.evolution.settings import with_values
from icone.evolution.streams import Purpose, trial_seeds
from icone.evolution.trials import Seeds, combined, line_up
from icone.network import Network
from icone.runs import Run
from icone.worlds import AnyTask, Floats, Goal, Outcome, Rollout, run_trials

CHECKPOINT_RATIO = 1.1
"""Past champions are judged where the run's steps have grown by this factor."""
_NETWORKS_AT_ONCE = 4
_STEPS_BETWEEN_LOOKS = 50


def check_goals(experiment: Experiment, goals: Sequence[Goal]) -> None:
    """Raise now for a setting or a metric that the task does not have."""
    for goal in goals:
        task = with_values(scoring_task(experiment), goal.set)
        _values(_try_out(task, experiment.networks[:1], trial_seeds(0, Purpose.SCORING, 1)), goal)


def judge_run(run: Run, experiment: Experiment, goals: Sequence[Goal]) -> RunResult:
    """The trials are those of `icone score`."""
    task, rows = scoring_task(experiment), run.generations()
    seeds = trial_seeds(run.seed, Purpose.SCORING, experiment.score_trials)
    own, attainments = judge_network(task, run.champion, seeds, goals)
    spent = list(accumulate(row["steps"] for row in rows))
    champions: dict[tuple[int, int], int] = {}
    for row, steps in zip(rows, spent, strict=True):
        champions.setdefault((row["champion_generation"], row["champion_number"]), steps)
    for goal in (goal for goal in goals if goal.timed):
        attainments[goal.label].steps = _first_met(run, champions, task, seeds, goal)
    fitness = [row["champion_fitness"] for row in rows]
    turns = [n for n in range(len(rows)) if n in (0, len(rows) - 1) or fitness[n] != fitness[n - 1]]
    return RunResult(
        seed=run.seed,
        generations=len(rows),
        steps=spent[-1],
        seconds=sum(row["seconds"] for row in rows),
        fitness=float(combined(own.fitness, "mean")),
        metrics={name: float(values.mean()) for name, values in own.metrics.items()},
        goals=attainments,
        curve=[(spent[n], fitness[n]) for n in turns],
    )


def judge_network(
    task: AnyTask, net: Network, seeds: Seeds, goals: Sequence[Goal]
) -> tuple[Outcome, dict[str, Attainment]]:
    """Its outcome on the task as it is, and how it stands to each goal."""
    own, found = _try_out(task, [net], seeds), {}
    places = [with_values(task, goal.set) for goal in goals]
    for place in (place for n, place in enumerate(places) if place not in places[:n]):
        there = [goal for goal, other in zip(goals, places, strict=True) if other == place]
        outcome = own if place == task else _try_out(place, [net], seeds)
        in_mujoco = None
        if getattr(place, "engine", "mujoco") != "mujoco":
            in_mujoco = _try_out(place.but(engine="mujoco"), [net], seeds, there)
        for goal in there:
            figures: dict[str, Any] = {}
            for suffix, each in ("", outcome), ("_in_mujoco", in_mujoco):
                if each is not None:
                    values = _values(each, goal)
                    figures[f"met{suffix}"] = goal.met(values)
                    figures[f"reached{suffix}"] = goal.reached(values)
            scale = f"{goal.metric} reached in {goal.share:.0%} of the trials"
            scale = ", with ".join([scale, *assignments(goal.set)])
            found[goal.label] = Attainment(rule=goal.rule, scale=scale, **figures)
    return own, {goal.label: found[goal.label] for goal in goals}


def _first_met(
    run: Run, champions: dict[tuple[int, int], int], task: AnyTask, seeds: Seeds, goal: Goal
) -> float:
    """Finds the first checkpoint that meets the goal, then tries the champions just before it."""
    task, who, when = with_values(task, goal.set), list(champions), list(champions.values())

    def first(places: Sequence[int]) -> int | None:
        for start in range(0, len(places), _NETWORKS_AT_ONCE):
            batch = places[start : start + _NETWORKS_AT_ONCE]
            met = _meeting(task, [run.network(*who[place]) for place in batch], seeds, goal)
            if met:
                return batch[met[0]]
        return None

    # The last champion of each stretch is the one that reigned when the stretch ended.
    stretches = [math.floor(math.log(max(steps, 1), CHECKPOINT_RATIO)) for steps in when]
    checkpoints = list({stretch: place for place, stretch in enumerate(stretches)}.values())
    if (found := first(checkpoints)) is None:
        return math.inf
    earlier = first(range(stretches.index(stretches[found]), found))
    return when[found if earlier is None else earlier]


def _meeting(task: AnyTask, networks: list[Network], seeds: Seeds, goal: Goal) -> list[int]:
    """Which networks meet the goal. One is dropped as soon as it has missed too many trials."""
    needed = goal.needed(len(seeds))
    cut = len(seeds) - needed + 1
    passes, hopeful = np.zeros(len(networks), int), np.arange(len(networks))
    for part in seeds[:cut], seeds[cut:]:
        if len(part) and len(hopeful):
            outcome = _try_out(task, [networks[n] for n in hopeful], part, [goal])
            passes[hopeful] += goal.passes(_values(outcome, goal)).reshape(-1, len(part)).sum(1)
            hopeful = np.flatnonzero((passes > 0) & (passes < needed))
    return np.flatnonzero(passes >= needed).tolist()


def _try_out(
    task: AnyTask, networks: Sequence[Network], seeds: Seeds, enough: Sequence[Goal] = ()
) -> Outcome:
    return run_trials(*line_up(task, networks, seeds), lambda rollout: _run(rollout, enough))


def _run(rollout: Rollout, enough: Sequence[Goal]) -> Outcome:
    """A trial ends early once it has passed all goals in `enough`, if they are lasting."""
    trials, lasting = rollout.trials, bool(enough) and all(goal.lasting for goal in enough)
    while rollout.step():
        if lasting and trials.step % _STEPS_BETWEEN_LOOKS == 0:
            now = {"fitness": trials.fitness, **trials.metrics}
            if all(goal.metric in now for goal in enough):
                trials.stop(np.all([goal.passes(now[goal.metric]) for goal in enough], axis=0))
    return trials.outcome


def _values(outcome: Outcome, goal: Goal) -> Floats:
    columns = {"fitness": outcome.fitness, **outcome.metrics}
    if goal.metric not in columns and not outcome.failed.all():
        raise unknown("metric", goal.metric, columns)
    return np.where(outcome.failed, np.nan, columns.get(goal.metric, np.nan))
