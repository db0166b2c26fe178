"""As much of a run's database as it takes to go on elsewhere, and the way back."""

import json
import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from icone.runs import database

_NAMING_FILES = {"run": "value", "settings": "data", "changes": "data"}
_FILE = re.compile(r'\{"file": "(?:[^"\\]|\\.)*"\}')
_NEEDED = """
WITH RECURSIVE needed (generation, number) AS (
    SELECT champion_generation, champion_number FROM generations
    UNION SELECT generation, number FROM individuals
        WHERE generation = (SELECT max(number) FROM generations)
    UNION SELECT generation - 1, parent FROM needed JOIN individuals USING (generation, number)
        WHERE NOT snapshot
) SELECT individuals.rowid FROM needed JOIN individuals USING (generation, number)
"""
_GROWING = {
    "generations": "1",
    "individuals": f"rowid IN ({_NEEDED})",
    "states": "generation = (SELECT max(generation) FROM states)",
    "figures": "0",
}
"""The tables whose rows are only ever added, each with those that it takes to go on."""


def excerpt(folder: Path, *, everyone: bool = False) -> bytes:
    """Of the individuals, it has the last generation, the champions and their ancestors."""
    wanted = _GROWING | ({"individuals": "1"} if everyone else {})
    with database.connect(folder, upgrade=True) as db, closing(sqlite3.connect(":memory:")) as part:
        schema = [sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")]
        part.executescript(";".join([*schema, f"PRAGMA user_version = {database.VERSION}"]))
        with part:
            for table in _tables(db):
                _copy(db, part, table, wanted.get(table, "1"))
        return part.serialize()


def merge(folder: Path, grown: bytes) -> None:
    """Take over, in one transaction, what has become of an excerpt."""
    with database.connect(folder) as db, closing(sqlite3.connect(":memory:")) as part, db:
        part.deserialize(grown)
        for table in _tables(db):
            if table not in _GROWING:
                db.execute(f"DELETE FROM {table}")
            (last,) = db.execute(f"SELECT coalesce(max(rowid), -1) FROM {table}").fetchone()
            _copy(part, db, table, f"rowid > {last}")


def descriptions(folder: Path) -> list[str]:
    """The experiment, its settings and its changes, as JSON."""
    with database.connect(folder) as db:
        queries = [f"SELECT {column} FROM {table}" for table, column in _NAMING_FILES.items()]
        return [text for query in queries for (text,) in db.execute(query)]


def files_named(folder: Path) -> dict[str, Path]:
    """The files in the run's settings, by the name that it has for each."""
    names = [json.loads(each)["file"] for each in _FILE.findall("".join(descriptions(folder)))]
    return {name: folder / name for name in names}


@contextmanager
def files_at(folder: Path, copies: Mapping[str, Path]) -> Iterator[None]:
    """Within this block, the run names these copies in place of its files."""
    pairs = [(name, copy.as_posix()) for name, copy in copies.items()]
    _rename(folder, pairs)
    yield
    _rename(folder, back := [(copy, name) for name, copy in pairs])
    with database.connect(folder) as db, db:
        db.executemany("UPDATE changes SET description = replace(description, ?, ?)", back)


def _rename(folder: Path, pairs: list[tuple[str, str]]) -> None:
    texts = [[json.dumps({"file": name}) for name in pair] for pair in pairs]
    with database.connect(folder) as db, db:
        for table, column in _NAMING_FILES.items():
            db.executemany(f"UPDATE {table} SET {column} = replace({column}, ?, ?)", texts)


def _tables(db: sqlite3.Connection) -> list[str]:
    rows = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return [name for (name,) in rows if name.isidentifier()]


def _copy(source: sqlite3.Connection, target: sqlite3.Connection, table: str, where: str) -> None:
    rows = source.execute(f"SELECT rowid, * FROM {table} WHERE {where}")
    columns = ["rowid", *(f'"{column[0]}"' for column in rows.description[1:])]
    marks = ", ".join("?" * len(columns))
    target.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)
