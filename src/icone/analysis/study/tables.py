"""A study as rows of plain values: for CSV, JSON and the console."""

import csv
import io
import math
from collections.abc import Iterator
from typing import Any

from icone.analysis.study.results import Arm, Study

Row = dict[str, Any]


def tables(study: Study) -> dict[str, list[Row]]:
    """A row for each arm, for each run, and for each point of a run's fitness curve."""
    runs, curves = [], []
    for arm in study.arms:
        for run in arm.runs:
            which = _which(arm) | {"seed": run.seed}
            row = which | run.model_dump(include={"generations", "steps", "seconds", "fitness"})
            row |= {f"mean {name}": value for name, value in run.metrics.items()}
            for goal, each in run.goals.items():
                figures = each.model_dump(exclude={"rule", "scale"}, exclude_none=True)
                row |= {f"{goal}: {name}": value for name, value in figures.items()}
            runs.append(row)
            curves += [which | {"steps": steps, "fitness": f} for steps, f in run.curve]
    return {"summary": [_summary(study, arm) for arm in study.arms], "runs": runs, "curves": curves}


def as_csv(rows: list[Row]) -> str:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(row.get(column)) for column in columns] for row in rows)
    return text.getvalue()


def overview(study: Study) -> Iterator[list[str]]:
    """A heading, then each arm in a few words."""
    timed = [g for g in study.goals if any(arm.median_steps(g) is not None for arm in study.arms)]
    yield ["", "runs", "median fitness", *study.goals, *(f"median steps: {g}" for g in timed)]
    for arm in study.arms:
        rates = [(arm.rate(goal), arm.rate(goal, in_mujoco=True)) for goal in study.goals]
        yield [
            arm.label,
            str(len(arm.runs)),
            f"{arm.median_fitness:.5g}",
            *(f"{own or ''}{f' (MuJoCo {other})' if other else ''}" for own, other in rates),
            *(steps_text(arm.median_steps(goal)) for goal in timed),
        ]


def steps_text(steps: float | None) -> str:
    if steps is None or math.isinf(steps):
        return "" if steps is None else "not reached"
    return f"{steps / 1e6:,.1f} M" if steps >= 1e6 else f"{steps:,.0f}"


def _which(arm: Arm) -> Row:
    return {"experiment": arm.experiment} | {f"set {k}": v for k, v in arm.settings.items()}


def _summary(study: Study, arm: Arm) -> Row:
    row = _which(arm) | {"runs": len(arm.runs), "median_fitness": arm.median_fitness}
    row |= {"free_values": arm.free_values, "unmasked_values": arm.unmasked_values}
    for goal in study.goals:
        for suffix in "", "_in_mujoco":
            if rate := arm.rate(goal, in_mujoco=bool(suffix)):
                figures = rate._asdict() | {"rate": rate.successes / rate.runs}
                row |= {f"{goal}: {name}{suffix}": value for name, value in figures.items()}
        if (steps := arm.median_steps(goal)) is not None:
            row[f"{goal}: median_steps"] = steps
    return row


def _inert(value: Any) -> Any:
    """A spreadsheet would compute text that starts like a formula."""
    is_formula = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if is_formula else value
