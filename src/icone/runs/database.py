"""The tables of a run, and how they are opened."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from icone.errors import IconeError

FILE_NAME = "run.sqlite"
PARTIAL = f"{FILE_NAME}.partial"
VERSION = 2
WAIT_SECONDS = 600
_VERSION_1 = """
CREATE TABLE run (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE settings (id INTEGER PRIMARY KEY, data TEXT NOT NULL UNIQUE, objectives TEXT NOT NULL);
CREATE TABLE strategy (id INTEGER PRIMARY KEY CHECK (id = 0), state TEXT NOT NULL);
CREATE TABLE generations (
    number INTEGER PRIMARY KEY, settings INTEGER NOT NULL REFERENCES settings,
    individuals INTEGER NOT NULL, best REAL NOT NULL, mean REAL NOT NULL,
    champion_generation INTEGER NOT NULL, champion_number INTEGER NOT NULL,
    champion_fitness REAL NOT NULL, champion_since INTEGER NOT NULL,
    steps INTEGER NOT NULL, failed_trials INTEGER NOT NULL, lost INTEGER NOT NULL,
    rejections TEXT NOT NULL, seconds REAL NOT NULL
);
CREATE TABLE individuals (
    generation INTEGER NOT NULL, number INTEGER NOT NULL, parent INTEGER NOT NULL, mate INTEGER,
    varied INTEGER NOT NULL, crossed TEXT NOT NULL, fitness REAL NOT NULL, validation REAL,
    neurons INTEGER NOT NULL, synapses INTEGER NOT NULL, objectives TEXT,
    snapshot INTEGER NOT NULL, genome BLOB NOT NULL, PRIMARY KEY (generation, number)
);
CREATE TABLE changes (
    generation INTEGER NOT NULL, scheduled INTEGER, dropped INTEGER NOT NULL,
    description TEXT NOT NULL, data TEXT NOT NULL
);
"""
_ADDED_IN_2 = """
CREATE TABLE figures (
    generation INTEGER PRIMARY KEY, spread REAL, worst REAL, lower REAL, median REAL, upper REAL,
    failed INTEGER NOT NULL, neurons REAL NOT NULL, synapses REAL NOT NULL, diversity REAL,
    rescored INTEGER NOT NULL
);
CREATE TABLE states (generation INTEGER PRIMARY KEY, state TEXT NOT NULL);
CREATE TABLE messages (
    id TEXT PRIMARY KEY, state TEXT NOT NULL, description TEXT NOT NULL,
    generation INTEGER NOT NULL, reason TEXT NOT NULL
);
"""
_ADVICE = {
    "SQLITE_FULL": "make room, and resume it",
    "SQLITE_IOERR_WRITE": "if the disk or your quota is full, make room, and resume it",
    "SQLITE_READONLY_ROLLBACK": "it was killed while writing; open it once where it can be written",
}
_shared: ContextVar[tuple[Path, sqlite3.Connection] | None] = ContextVar("shared", default=None)


@contextmanager
def creating(folder: Path) -> Iterator[sqlite3.Connection]:
    """The database appears whole or not at all."""
    try:
        with closing(sqlite3.connect(folder / PARTIAL)) as db, db:
            db.executescript(f"BEGIN; {_VERSION_1} {_ADDED_IN_2} PRAGMA user_version = {VERSION};")
            yield db
    except sqlite3.Error as error:
        raise IconeError(f"cannot create {folder / FILE_NAME}: {error}") from None
    (folder / PARTIAL).rename(folder / FILE_NAME)


@contextmanager
def connect(folder: Path, *, upgrade: bool = False) -> Iterator[sqlite3.Connection]:
    """Readers open for writing too where they can, to roll back what a killed run left.

    To them, a run of version 1 seems to have the newer tables, empty.
    """
    path = folder / FILE_NAME
    if not path.is_file():
        raise IconeError(
            f"{folder} is no run: "
            + (f"it has no {FILE_NAME}" if folder.is_dir() else "there is no such folder")
        )
    try:
        if (shared := _shared.get()) and shared[0] == folder:
            yield shared[1]
            return
        with closing(sqlite3.connect(path, timeout=WAIT_SECONDS)) as db:
            db.executescript("PRAGMA trusted_schema = OFF; PRAGMA temp_store = MEMORY")
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version == 1 and upgrade:
                db.executescript(f"BEGIN; {_ADDED_IN_2} PRAGMA user_version = 2; COMMIT")
            elif version == 1:
                db.executescript(_ADDED_IN_2.replace("CREATE TABLE", "CREATE TEMP TABLE"))
            elif version != VERSION:
                reason = f"has format version {version}, and this icone reads 1 to {VERSION}"
                raise IconeError(f"{path} {reason}")
            db.row_factory = sqlite3.Row
            yield db
    except sqlite3.Error as error:
        raise IconeError(_explain(path, error)) from None


@contextmanager
def kept_open(folder: Path) -> Iterator[None]:
    """Many small reads share one connection, which costs more than they do. It holds no lock."""
    with connect(folder) as db:
        token = _shared.set((folder, db))
        try:
            yield
        finally:
            _shared.reset(token)


def generation_count(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(number) + 1, 0) FROM generations").fetchone()[0])


def note(db: sqlite3.Connection, key: str, value: Any) -> None:
    with db:
        put_facts(db, {key: value})


def put_facts(db: sqlite3.Connection, facts: Mapping[str, Any]) -> None:
    db.executemany("REPLACE INTO run VALUES (?, ?)", [(k, json.dumps(facts[k])) for k in facts])


def insert(db: sqlite3.Connection, table: str, rows: list[Any]) -> None:
    if rows:
        db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def moved(folder: Path) -> str:
    return f"{folder} was moved or deleted while in use; resume it where it is now"


def _explain(path: Path, error: sqlite3.Error) -> str:
    if not path.exists():
        return moved(path.parent)
    advice = _ADVICE.get(getattr(error, "sqlite_errorname", ""))
    return f"cannot use {path}: {error}" + (f"; {advice}" if advice else "")
