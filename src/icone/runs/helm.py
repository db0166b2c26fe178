"""The evolving process's side of steering: it answers each message, between two generations."""

import json
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from icone.declared import from_data
from icone.errors import IconeError
from icone.evolution import Change
from icone.evolution.generation import MadeChange
from icone.evolution.loop import Evolution
from icone.evolution.vetting import check_classes, vet
from icone.network.limits import MAX_FILE_BYTES
from icone.pools.pool import PoolLost
from icone.runs import database
from icone.runs.contents import CONTROL
from icone.runs.messages import CONTROLS, Answer, describe, mail
from icone.runs.new_code import completed
from icone.runs.run import Run
from icone.runs.status import note_state
from icone.runs.tracebacks import error_line
from icone.runs.writer import log_changes

SECONDS_BETWEEN_LOOKS = 0.02


class Helm:
    """A change is logged in the transaction that answers it, so it is made exactly once."""

    def __init__(
        self,
        run: Run,
        db: sqlite3.Connection,
        evolution: Evolution,
        say: Callable[[str], None],
        paused: bool,
    ) -> None:
        self._run, self._db, self._evolution, self._say = run, db, evolution, say
        self._paused, self.stopped = paused, False
        self._undeletable: set[Path] = set()
        self._own: tuple[Change, ...] = ()

    def take(self, own: Change) -> None:
        """The settings given to `resume`. They are newer than the messages that have waited."""
        for file in self._unread():
            if file.suffix != CONTROL:
                self._answer(file)
        self._own = (own,)
        self._evolution.request(own)
        if not self._evolution.stop_reason():
            with self._db:
                self._log(self._evolution.requested)

    def has_business(self) -> bool:
        return self._paused or bool(self._unread())

    def attend(self) -> None:
        """Answer what has come, and return when the next generation may begin."""
        idle = False
        while True:
            for file in self._unread():
                if self._answer(file) in ("step", "stop"):
                    return
                idle &= self._paused
            if not self._paused or self._evolution.stop_reason():
                return
            if not idle:
                idle = True
                note_state(self._db, "paused")
                self._say(f"Paused before generation {self._evolution.at.generations}")
            time.sleep(SECONDS_BETWEEN_LOOKS)
            if not (self._run.folder / database.FILE_NAME).exists():
                raise IconeError(database.moved(self._run.path))

    def take_back(self, error: Exception) -> bool:
        """Undo the changes under which a generation has failed. Whether to try without them."""
        evolution, number = self._evolution, self._evolution.at.generations
        if isinstance(error, PoolLost) or not (requested := evolution.requested):
            return False
        sent = [change for change in requested if not any(change is own for own in self._own)]
        kept = tuple(change for change in requested if sent and all(change is not s for s in sent))
        reason = f"generation {number} failed with it: {error_line(error)}"
        with self._db as db:
            self._log(kept)
            db.executemany(
                "UPDATE messages SET state = 'refused', reason = ? "
                "WHERE state = 'accepted' AND generation = ? AND description = ?",
                [(reason, number, change.describe()) for change in sent],
            )
        evolution.withdraw()
        for change in kept:
            evolution.request(change)
        for change in sent:
            self._say(f"Took back {change.describe()}: {reason}")
        return bool(sent)

    def _unread(self) -> list[Path]:
        return [file for file in mail(self._run.folder) if file not in self._undeletable]

    def _answer(self, file: Path) -> str | None:
        """Returns the control, if the message was one."""
        control, name = None, describe(file)
        if not self._db.execute("SELECT 1 FROM messages WHERE id = ?", (file.stem,)).fetchall():
            if file.suffix == CONTROL and name in CONTROLS:
                self._obey(control := name, file.stem)
            else:
                self._consider(file, name)
        self._undeletable.add(file)
        with suppress(OSError):
            file.unlink()
            self._undeletable.remove(file)
        return control

    def _obey(self, control: str, id: str) -> None:
        self._paused, self.stopped = control in ("pause", "step"), control == "stop"
        with self._db as db:
            number = self._evolution.at.generations
            database.insert(db, "messages", [Answer(id, "accepted", control, number, "")])
            note_state(db, "paused" if control == "pause" else "evolving")

    def _consider(self, file: Path, description: str) -> None:
        evolution, number = self._evolution, self._evolution.at.generations
        try:
            change = completed(_read(file), self._run, evolution.experiment)
            self._run.check_changeable(change.set, evolution.experiment)
            check_classes(evolution, change)
            vet(evolution, change)
        except PoolLost:  # That says nothing of the message, which waits for the resume.
            raise
        except (Exception, SystemExit) as error:
            reply = Answer(file.stem, "refused", description, number, error_line(error))
            self._say(str(reply))
        else:
            reply = Answer(file.stem, "accepted", change.describe(), number, "")
            evolution.request(change)
        with self._db as db:
            database.insert(db, "messages", [reply])
            if reply.state == "accepted":
                self._log(evolution.requested)

    def _log(self, changes: tuple[Change, ...]) -> None:
        log_changes(self._db, self._evolution.at.generations, list(map(MadeChange, changes)))


def _read(file: Path) -> Change:
    if file.stat().st_size > MAX_FILE_BYTES:
        raise IconeError(f"it is larger than {MAX_FILE_BYTES // 2**20} MB")
    data = json.loads(file.read_bytes())
    change = from_data(data.get("change")) if isinstance(data, dict) else None
    if not isinstance(change, Change):
        raise IconeError("the file holds no change")
    return change
