"""What a study's folder says about its runs. Reading it executes none of their code."""

import json
import math
import os
from collections.abc import Sequence
from pathlib import Path
from statistics import NormalDist, median
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from icone.errors import IconeError

MARKER, ARM, RESULT, REPORT = "study.json", "arm.json", "result.json", "report.html"
_Z = NormalDist().inv_cdf(0.975)


class _Record(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="constants", defer_build=True)


Record = TypeVar("Record", bound=_Record)


class Attainment(_Record):
    """How one run's champion stands to one goal."""

    rule: str
    scale: str
    """What is measured, and where. Goals on one scale differ only in their bars."""
    met: bool
    reached: float
    """The value that the goal's share of the trials reached."""
    met_in_mujoco: bool | None = None
    """None unless the task runs on another engine."""
    reached_in_mujoco: float | None = None
    steps: float | None = None
    """The steps after which a champion first met the goal: infinite if never, None if not timed."""


class RunResult(_Record):
    seed: int
    generations: int
    steps: int
    seconds: float
    fitness: float
    """The champion's mean on fresh trials."""
    metrics: dict[str, float]
    """Their means on those trials."""
    goals: dict[str, Attainment]
    curve: list[tuple[int, float]]
    """The steps so far and the champion's validation fitness, wherever that changes."""
    terms: str = ""
    """The goals in full, to tell whether it must be judged again."""


class Rate(NamedTuple):
    successes: int
    runs: int
    low: float
    """With `high`, Wilson's 95% confidence interval of the true rate."""
    high: float

    @classmethod
    def of(cls, outcomes: Sequence[bool]) -> "Rate":
        hits, runs = sum(outcomes), len(outcomes)
        middle = hits + _Z**2 / 2
        reach = _Z * math.sqrt(hits * (runs - hits) / runs + _Z**2 / 4)
        low, high = ((middle + side * reach) / (runs + _Z**2) for side in (-1, 1))
        return cls(hits, runs, low if hits else 0.0, high if hits < runs else 1.0)

    def __str__(self) -> str:
        return f"{self.successes}/{self.runs}"


class Arm(_Record):
    """One experiment with one choice of settings, and its finished runs."""

    experiment: str
    settings: dict[str, Any]
    place: int
    """In the order of the study."""
    fingerprint: str
    free_values: int
    """The weights and biases that evolve in the maximal network."""
    unmasked_values: int
    """How many the same neurons would have without a mask."""
    label: str = ""
    """The experiment, with the settings that set it apart from the other arms."""
    folder: Path = Path()
    runs: list[RunResult] = []

    def attainments(self, goal: str) -> list[Attainment]:
        return [run.goals[goal] for run in self.runs if goal in run.goals]

    def rate(self, goal: str, *, in_mujoco: bool = False) -> Rate | None:
        met = [each.met_in_mujoco if in_mujoco else each.met for each in self.attainments(goal)]
        known = [each for each in met if each is not None]
        return Rate.of(known) if known else None

    def median_steps(self, goal: str) -> float | None:
        """Of all runs, so it is infinite unless more than half of them met the goal."""
        steps = [each.steps for each in self.attainments(goal) if each.steps is not None]
        return median(steps) if steps else None

    @property
    def median_fitness(self) -> float:
        return median(run.fitness for run in self.runs)


class Study:
    """The finished runs in a study's folder. It may be read while the study goes on."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        if not (self.path / MARKER).is_file():
            raise IconeError(f"{self.path} is no study: it has no {MARKER}")
        arms = [_with_runs(file) for file in sorted(self.path.glob(f"*/{ARM}"))]
        self.arms = sorted((arm for arm in arms if arm.runs), key=lambda arm: arm.place)
        for arm in self.arms:
            own = {
                key: value
                for key, value in arm.settings.items()
                if any(other.settings.get(key, ...) != value for other in self.arms)
            }
            arm.label = " ".join([arm.experiment, *assignments(own)])
        self.goals = _tell_goals_apart([run for arm in self.arms for run in arm.runs])
        """Name → rule."""

    def __repr__(self) -> str:
        return f"<Study {self.path}: {sum(len(arm.runs) for arm in self.arms)} runs>"

    @property
    def report(self) -> Path:
        return self.path / REPORT


def assignments(settings: dict[str, Any]) -> list[str]:
    return [f"{k}={v if isinstance(v, str) else json.dumps(v)}" for k, v in settings.items()]


def read_record(kind: type[Record], file: Path) -> Record:
    try:
        return kind.model_validate_json(file.read_bytes())
    except ValidationError:
        raise IconeError(f"{file} is damaged; delete it, and run the study again") from None


def _with_runs(file: Path) -> Arm:
    arm = read_record(Arm, file)
    runs = [read_record(RunResult, result) for result in file.parent.glob(f"*/{RESULT}")]
    arm.folder, arm.runs = file.parent, sorted(runs, key=lambda run: run.seed)
    return arm


def _tell_goals_apart(runs: list[RunResult]) -> dict[str, str]:
    """Runs that were judged by different rules of one name must not share a rate."""
    rules: dict[str, dict[str, None]] = {}
    for run in runs:
        for name, each in run.goals.items():
            rules.setdefault(name, {})[each.rule] = None
    for run in runs:
        run.goals = {
            name if len(rules[name]) == 1 else f"{name} ({each.rule})": each
            for name, each in run.goals.items()
        }
    return {name: each.rule for run in runs for name, each in run.goals.items()}
