"""A run's log as a schedule, for runs that nobody watches (thesis 6.5)."""

import json
import os
from pathlib import Path
from typing import Any

from icone.declared import from_data, to_data
from icone.errors import IconeError
from icone.evolution import Change
from icone.evolution.vetting import LIMITS
from icone.runs.run import Run

FORMAT = "icone schedule"
VERSION = 1


def export(run: Run) -> tuple[str, list[str]]:
    """The text of a schedule file, and notes on what it leaves out. No code is executed."""
    changes, notes, blank = [], [], to_data(Change())
    query = "SELECT generation, scheduled, data FROM changes ORDER BY rowid"
    for generation, scheduled, text in run.select(query):
        data: dict[str, Any] = json.loads(text)
        if data.get("favour") or data.get("remove"):
            notes.append(f"Left out the individuals favoured or removed in generation {generation}")
            data["alone"] = data["alone"] and bool(data["insert"])
        for key in "favour", "remove", "generation", "fitness", "neurons", "synapses":
            data.pop(key, None)
        # A run decides whether to stop before it looks at its schedule.
        if scheduled is None and (limits := sorted(data["set"].keys() & LIMITS)):
            values = {key: data["set"].pop(key) for key in limits}
            changes.append({"generation": max(generation - 1, 0), "set": values})
        if edits := {key: value for key, value in data.items() if value != blank[key]}:
            changes.append({"generation": generation, **edits})
    lines = ",\n".join(f"    {json.dumps(change)}" for change in changes)
    head = f'  "format": "{FORMAT}",\n  "version": {VERSION}'
    return f'{{\n{head},\n  "changes": [\n{lines}\n  ]\n}}\n', notes


def load_schedule(source: Run | str | os.PathLike[str]) -> list[Change]:
    """The changes in a schedule file, or in a run's log."""
    if not isinstance(source, Run) and Path(source).is_dir():
        source = Run(source)
    try:
        data = json.loads(
            export(source)[0] if isinstance(source, Run) else Path(source).read_bytes()
        )
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise IconeError(f'it is no schedule: it lacks "format": "{FORMAT}"')
        if data.get("version") != VERSION:
            raise IconeError(
                f"it has version {data.get('version')}, and this icone reads {VERSION}"
            )
        changes = data.get("changes")
        if not isinstance(changes, list) or not all(isinstance(each, dict) for each in changes):
            raise IconeError('its "changes" should be a list of objects')
        return [from_data(each | {"type": "Change"}) for each in changes]
    except OSError as error:
        raise IconeError(f"cannot read {source}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise IconeError(f"cannot read {source}: {error}") from None
