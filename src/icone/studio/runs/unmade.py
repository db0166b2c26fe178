"""The changes that a run has been sent, and that no finished generation shows yet.

Reading them executes nothing.
"""

import json
from contextlib import suppress
from typing import Any

from icone.declared import from_data
from icone.errors import IconeError
from icone.evolution import Change
from icone.evolution.user_code import outside_parts
from icone.runs import Run
from icone.runs.contents import CHANGE
from icone.runs.messages import mail


def unmade(run: Run) -> list[Change]:
    """Those that it has accepted, then those that it has yet to read."""
    query = "SELECT data FROM changes WHERE generation NOT IN (SELECT number FROM generations)"
    accepted = [_change(data) for (data,) in run.select(f"{query} ORDER BY rowid")]
    return list(filter(None, accepted + _waiting(run)))


def unmade_settings(run: Run) -> dict[str, Any]:
    return {key: value for change in unmade(run) for key, value in change.set.items()}


def mail_is_harmless(run: Run) -> bool:
    """Whether the run would read its waiting messages without executing anything."""
    return all(
        change and change.code is None and not any(outside_parts(change))
        for change in _waiting(run)
    )


def _waiting(run: Run) -> list[Change | None]:
    changes = []
    for file in mail(run.path):
        with suppress(FileNotFoundError):  # The run has just read it.
            changes += [_change(file.read_bytes(), "change")] if file.suffix == CHANGE else []
    return changes


def _change(text: str | bytes, key: str | None = None) -> Change | None:
    """None if it is damaged, or names a class of the user's."""
    try:
        data = json.loads(text)
        change = from_data(data[key] if key else data)
    except (IconeError, ValueError, LookupError, TypeError, RecursionError):
        return None
    return change if isinstance(change, Change) else None
