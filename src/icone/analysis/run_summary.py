"""A run in words, for the console and for its report."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from icone.analysis.score import Score
from icone.evolution.strategies.pareto import TradeOffs
from icone.formats.files import write_whole
from icone.runs import Run
from icone.runs.curves import breaks
from icone.worlds import Recording

MOST_IN_KEY = 12


def facts(run: Run) -> dict[str, str]:
    s = run.summary
    found = {"Generations": f"{s.generations:,}"}
    if not s.generations:
        return found
    net, born = run.champion, f"from generation {s.champion_generation}"
    found |= {
        "Evaluations": f"{s.evaluations:,}",
        "Steps": f"{s.steps:,} in {s.seconds:,.1f} s ({s.steps / s.seconds:,.0f} a second)",
        "Best fitness": f"{s.best_fitness:.6g}",
        "Champion": f"{s.champion_fitness:.6g} on validation ({born})",
        "Network": f"{len(net.neurons)} neurons, {len(net.synapses)} synapses",
        "Seed": str(s.seed),
    }
    if s.failed_trials:
        found["Failed trials"] = f"{s.failed_trials:,} (unstable, or no finite fitness)"
    rejections = sum((Counter(row["rejections"]) for row in run.generations()), Counter[str]())
    if s.lost_offspring:
        found["Lost offspring"] = (
            f"{s.lost_offspring:,}, mostly to {rejections.most_common(1)[0][0]}"
        )
    return found


def status(run: Run) -> str:
    reason = run.summary.stopped
    return f"The run stopped because {reason}" if reason else "The run is unfinished"


def run_svg(run: Run) -> str:
    from icone.analysis.plots import by_generation, fitness_svg  # Matplotlib is slow to import

    changes = by_generation(_events(run))
    key = [f"{n}. Generation {at}: {made}" for n, (at, made) in enumerate(changes.items(), 1)]
    if len(key) > MOST_IN_KEY:
        key[MOST_IN_KEY - 1 :] = [f"and {len(key) - MOST_IN_KEY + 1} more; see run.changes()"]
    return fitness_svg(_curves(rows := run.curves()), list(changes), breaks(rows), key)


def _curves(rows: list[dict[str, Any]]) -> dict[str, Sequence[float]]:
    columns = {"best": "best", "mean": "mean", "champion": "champion_fitness"}
    return {name: [row[column] for row in rows] for name, column in columns.items()}


def _events(run: Run) -> list[tuple[int, str]]:
    return [(row["generation"], row["description"]) for row in run.changes() if not row["pending"]]


def _trade_offs(run: Run) -> TradeOffs | None:
    if not (signs := run.objectives()):
        return None
    sound = [row["objectives"] for row in run.individuals() if row["fitness"] > -math.inf]
    return TradeOffs(signs, sound, {row["number"]: row["objectives"] for row in run.front()})


def write_report(run: Run, score: Score | None, recording: Recording | None) -> None:
    from icone.analysis.report import ReportContent, render_report  # Matplotlib is slow to import

    rows = run.curves()
    content = ReportContent(
        title=run.name,
        facts=facts(run),
        verdicts=[*(score.sentences() if score else ()), status(run)],
        curves=_curves(rows),
        breaks=breaks(rows),
        events=[*((0, note) for note in run.start_notes), *_events(run)],
        trade_offs=_trade_offs(run),
        network=run.champion,
        recording=recording,
        settings={key: json.dumps(value) for key, value in run.settings().items()},
    )
    write_whole(run.report, render_report(content))
