"""How a run stands. Looking disturbs nothing."""

import json
import os
import sqlite3
import time
from pathlib import Path
from typing import Literal, NamedTuple

from icone.runs import database
from icone.runs.contents import OUTPUT
from icone.runs.locking import is_alive

SECONDS_TO_START = 120
State = Literal["starting", "evolving", "paused", "stopped", "finished", "failed", "killed"]


class Status(NamedTuple):
    state: State
    reason: str
    """Why it has stopped, finished or failed."""
    generations: int

    @property
    def alive(self) -> bool:
        return self.state in ("starting", "evolving", "paused")

    def __str__(self) -> str:
        if self.state in ("stopped", "finished"):
            return f"The run stopped because {self.reason}"
        if self.state == "failed":
            return f"The run failed: {self.reason}"
        return f"The run {'was' if self.state == 'killed' else 'is'} {self.state}"


def status(run: str | os.PathLike[str]) -> Status:
    folder = Path(run)
    alive = is_alive(folder)
    if not (folder / database.FILE_NAME).exists() and (folder / OUTPUT).exists():
        return _of_launch(folder, alive)
    with database.connect(folder) as db:
        query = "SELECT key, value FROM run WHERE key IN ('process', 'stopped')"
        facts = {key: json.loads(value) for key, value in db.execute(query)}
        count = database.generation_count(db)
    state, reason, _ = facts.get("process") or (None, "", None)
    # A process may have begun between the two looks.
    if alive or is_alive(folder):
        return Status("paused" if state == "paused" else "evolving", "", count)
    if state in ("evolving", "paused"):
        return Status("killed", "", count)
    if state:
        return Status(state, reason, count)
    if (stopped := facts.get("stopped")) and stopped[0] == count:
        return Status("finished", stopped[1], count)
    return Status("stopped", "it was interrupted" if count else "it has not been started", count)


def note_state(db: sqlite3.Connection, state: State, reason: str = "") -> None:
    database.note(db, "process", [state, reason, time.time()])


def last_words(folder: Path) -> str:
    """The last line of a detached process."""
    lines = (folder / OUTPUT).read_text(encoding="utf-8", errors="replace").strip().splitlines()
    return lines[-1].removeprefix("icone: ") if lines else ""


def _of_launch(folder: Path, alive: bool) -> Status:
    """A run that fails in its first generation leaves only its output."""
    is_new = time.time() - (folder / OUTPUT).stat().st_mtime < SECONDS_TO_START
    if not alive and (reason := last_words(folder)):
        return Status("failed", reason, 0)
    return Status("starting" if alive or is_new else "killed", "", 0)
