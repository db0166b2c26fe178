"""Sending a run a message, and reading its answer. A message is a file in the run's folder."""

import json
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from icone.declared import to_data
from icone.errors import IconeError, unknown
from icone.evolution import Change
from icone.formats.files import write_whole
from icone.runs import database
from icone.runs.contents import CHANGE, CONTROL, MAILBOX
from icone.runs.locking import is_alive
from icone.runs.run import Location
from icone.runs.status import status

Control = Literal["pause", "step", "continue", "stop"]
CONTROLS: tuple[Control, ...] = get_args(Control)


class Answer(NamedTuple):
    id: str
    state: Literal["waiting", "accepted", "refused"]
    description: str
    generation: int | None
    """The next to be made when the run read the message."""
    reason: str
    """Why it was refused, or for what it waits."""

    def __str__(self) -> str:
        if self.state == "accepted":
            return f"Accepted before generation {self.generation}: {self.description}"
        return f"{self.state.capitalize()}: {self.description}: {self.reason}"


def send(run: Location, message: Change | Control) -> str:
    """Returns the message's id at once. Nothing of the run, or of the change, is executed."""
    folder, now = Path(run), status(run)
    if not (folder / database.FILE_NAME).exists():
        raise IconeError(f"{folder} cannot be steered: {str(now).lower()}")
    # Ids sort by time, and two hosts never choose the same.
    id = f"{time.time_ns():020}-{uuid.uuid4().hex[:8]}"
    if isinstance(message, Change):
        if message == Change():
            raise IconeError("the change is empty; give a setting, an edit or a comment")
        data = {"description": message.describe(), "change": to_data(message)}
        write_whole(folder / MAILBOX / f"{id}{CHANGE}", json.dumps(data))
        return id
    if message not in CONTROLS:
        raise unknown("message", message, [*CONTROLS, "a Change"])
    if now.state not in ("evolving", "paused"):
        raise IconeError(
            f"cannot {message} {folder}, which no process is evolving: it is {now.state}"
        )
    write_whole(folder / MAILBOX / f"{id}-{message}{CONTROL}", "")
    return f"{id}-{message}"


def answer(run: Location, id: str) -> Answer:
    folder = Path(run)
    # In this order, since the run stores its answer before it deletes the file, or ends.
    alive = is_alive(folder)
    unread = [_waiting(file, alive) for file in mail(folder) if file.stem == id]
    if found := _answered(folder, "WHERE id = ?", id):
        return found[0]
    if (control := id.rpartition("-")[2]) in CONTROLS and not (alive and unread):
        return Answer(id, "refused", control, None, "the run has ended")
    if not unread:
        raise IconeError(f"{folder} has no message {id}")
    return unread[0]


def answers(run: Location) -> list[Answer]:
    """Those to all changes that were sent, the waiting ones last."""
    folder = Path(run)
    alive = is_alive(folder)
    unread = [_waiting(file, alive) for file in mail(folder) if file.suffix == CHANGE]
    read = {each.id: each for each in _answered(folder, "ORDER BY rowid")}
    changes = [each for id, each in read.items() if id.rpartition("-")[2] not in CONTROLS]
    return changes + [each for each in unread if each.id not in read]


def mail(folder: Path) -> list[Path]:
    """The messages in a run's folder, the oldest first."""
    try:
        files = sorted((folder / MAILBOX).iterdir())
    except OSError:
        return []
    return [file for file in files if file.suffix in (CHANGE, CONTROL) and file.name[0] != "."]


def describe(file: Path) -> str:
    if file.suffix == CHANGE:
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            return str(json.loads(file.read_bytes())["description"])
    return file.stem.rpartition("-")[2]


def _waiting(file: Path, alive: bool) -> Answer:
    reason = (
        "the run reads it when this generation is finished"
        if alive
        else "the run is not evolving, and reads it when it is resumed"
    )
    return Answer(file.stem, "waiting", describe(file), None, reason)


def _answered(folder: Path, clause: str, *values: str) -> list[Answer]:
    with database.connect(folder) as db:
        return list(map(Answer._make, db.execute(f"SELECT * FROM messages {clause}", values)))
