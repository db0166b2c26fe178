"""The lock that lets one process evolve a run, and the sign of life that readers look for."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from filelock import FileLock, Timeout

from icone.errors import IconeError
from icone.runs.contents import ALIVE, CONTROL, LOCK, MAILBOX
from icone.runs.database import WAIT_SECONDS

_held: ContextVar[tuple[Path, ...]] = ContextVar("held", default=())


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Only one process evolves a run. The lock dies with its process."""
    try:
        held = FileLock(folder / LOCK).acquire(timeout=0)
    except Timeout:
        raise IconeError(f"another process is evolving {folder}") from None
    except OSError as error:
        raise IconeError(f"cannot write in {folder}: {error.strerror}") from None
    with held, _sign_of_life(folder.resolve()):
        yield


def is_alive(folder: Path) -> bool:
    """Whether a process, on any host, holds the run."""
    address = f"{(folder.resolve() / ALIVE).as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, timeout=0, uri=True)) as db:
            db.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def is_held_by_caller(folder: Path) -> bool:
    return folder.resolve() in _held.get()


@contextmanager
def _sign_of_life(folder: Path) -> Iterator[None]:
    """An empty database, for its locks: readers share theirs, and this one waits for them.

    A reader that probed `LOCK` instead could make a starting process give up.
    """
    try:
        # They were meant for a process that has ended.
        for stale in (folder / MAILBOX).glob(f"*{CONTROL}"):
            stale.unlink(missing_ok=True)
        db = sqlite3.connect(folder / ALIVE, timeout=WAIT_SECONDS)
        db.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
    except (OSError, sqlite3.Error) as error:
        reason = "it is read-only or full; copy it to where it can be written"
        raise IconeError(f"cannot write in {folder}: {reason}") from error
    token = _held.set((*_held.get(), folder))
    try:
        yield
    finally:
        _held.reset(token)
        db.close()
        with suppress(OSError):
            (folder / ALIVE).unlink()
