"""A run's figures and its log, as the charts show them."""

import hashlib
import json
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from icone.errors import IconeError
from icone.runs import Run
from icone.runs.curves import breaks
from icone.runs.database import FILE_NAME, kept_open
from icone.runs.fitness_source import fitness_source
from icone.runs.messages import answers
from icone.runs.status import status
from icone.studio.runs.population import table
from icone.studio.runs.settings import judging
from icone.studio.runs.unmade import unmade_settings

Row = dict[str, Any]
MOST_REFUSALS = 3


def progress(folder: Path, stamp: str, since: int, identity: str) -> dict[str, Any]:
    """The page has the generations before `since`, and saw the database at this `stamp`."""
    if not (folder / FILE_NAME).exists():  # It failed in its first generation.
        state, reason, _ = status(folder)
        return {"state": state, "reason": reason, "messages": [], "stamp": "", "story": None}
    with kept_open(folder):
        return _news(folder, stamp, since, identity)


def _news(folder: Path, stamp: str, since: int, identity: str) -> Row:
    state, reason, count = status(folder)
    sent = answers(folder)
    verdicts = Counter(each.state for each in sent)
    now = f"{(folder / FILE_NAME).stat().st_mtime_ns} {count} {state} {verdicts}"
    # A refusal is news until a change is accepted in a later generation.
    last = max((each.generation or 0 for each in sent if each.state == "accepted"), default=0)
    refused = [each for each in sent if each.state == "refused" and (each.generation or 0) >= last]
    refused = refused[-MOST_REFUSALS:]
    messages = [
        {"id": id, "description": description, "refusal": why if verdict == "refused" else None}
        for id, verdict, description, _, why in refused + [a for a in sent if a.state == "waiting"]
    ]
    story = None if now == stamp else _story(Run(folder), since, identity)
    return {"state": state, "reason": reason, "messages": messages, "stamp": now, "story": story}


def _story(run: Run, since: int, identity: str) -> dict[str, Any]:
    # With the last that the page has, so that there is a champion to name.
    rows = run.curves(first := max(0, since - 1) if (own := run.id) == identity else 0)
    last = rows[-1] if rows else None
    return {
        "identity": own,
        "name": run.name,
        "seed": run.seed,
        "planned": _planned(run, bool(rows)),
        "first": first,
        "figures": figures(rows),
        "breaks": breaks(rows),
        "champion": last and (last["champion_generation"], last["champion_number"]),
        "log": log(run),
        # It saves the page a request and a drawing for each generation.
        "newest": last and table(run, last["number"]),
    }


def _planned(run: Run, has_begun: bool) -> int:
    planned: int = (run.settings() if has_begun else run.fact("experiment"))["generations"]
    coming = unmade_settings(run).get("generations")
    return coming if isinstance(coming, int) else planned


def figures(rows: list[Row]) -> dict[str, list[float | None]]:
    plain = "best", "mean", "diversity", "neurons", "synapses", "failed"
    renamed = {"low": "lower", "high": "upper", "champion": "champion_fitness"}
    found = {name: [row[renamed.get(name, name)] for row in rows] for name in (*plain, *renamed)}
    found["rejections"] = [sum(row["rejections"].values()) for row in rows]
    found["speed"] = [row["steps"] / row["seconds"] if row["seconds"] else None for row in rows]
    return found


def log(run: Run) -> list[Row]:
    return [
        {**row, "description": row["description"].removesuffix(f"({row['comment']})").strip()}
        for row in run.changes()
    ]


def curve(run: Run, figure: str) -> dict[str, Any]:
    rows = run.curves()
    curve = {"values": figures(rows)[figure], "breaks": breaks(rows), "log": log(run)}
    return curve | {"terms": _terms(run, len(rows) - 1) if rows else ""}


def _terms(run: Run, generation: int) -> str:
    """Equal for runs that end with the same task and fitness, so that their scores compare."""
    task = judging(run.settings(generation))
    code = None
    with suppress(IconeError):
        code = fitness_source(run, generation)
    return hashlib.sha256(json.dumps([task, code], sort_keys=True).encode()).hexdigest()
