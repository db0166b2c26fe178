"""The tables of a run, and how they are opened and written."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from icone.declared import to_data
from icone.errors import IconeError
from icone.evolution import Experiment, Generation
from icone.evolution.settings import settings_of
from icone.network import Network
from icone.network.diff import diff
from icone.runs.genome_codec import encode
from icone.runs.state_codec import encode_state

FILE_NAME = "run.sqlite"
VERSION = 1
SNAPSHOT_INTERVAL = 100
"""Every so many generations, genomes are stored as diffs from the first initial network."""
WAIT_SECONDS = 600
_SCHEMA = """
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


def create(folder: Path, facts: Mapping[str, Any]) -> None:
    """The database appears whole or not at all."""
    partial = folder / f"{FILE_NAME}.partial"
    with closing(sqlite3.connect(partial)) as db, db:
        db.executescript(f"BEGIN; {_SCHEMA} PRAGMA user_version = {VERSION};")
        db.executemany("INSERT INTO run VALUES (?, ?)", [(k, json.dumps(facts[k])) for k in facts])
    partial.rename(folder / FILE_NAME)


@contextmanager
def connect(folder: Path) -> Iterator[sqlite3.Connection]:
    """Readers open for writing too where they can, to roll back what a killed run left."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise IconeError(
            f"{folder} is no run: "
            + (f"it has no {FILE_NAME}" if folder.is_dir() else "there is no such folder")
        )
    try:
        with closing(sqlite3.connect(path, timeout=WAIT_SECONDS)) as db:
            db.execute("PRAGMA trusted_schema = OFF")
            if (version := db.execute("PRAGMA user_version").fetchone()[0]) != VERSION:
                reason = f"has format version {version}, and this icone reads {VERSION}"
                raise IconeError(f"{path} {reason}")
            db.row_factory = sqlite3.Row
            yield db
    except sqlite3.Error as error:
        raise IconeError(f"cannot use {path}: {error}") from None


def note(db: sqlite3.Connection, key: str, value: Any) -> None:
    with db:
        db.execute("REPLACE INTO run VALUES (?, ?)", (key, json.dumps(value)))


class Writer:
    """Stores each generation in one transaction."""

    def __init__(self, db: sqlite3.Connection, folder: Path, origin: Network) -> None:
        self._db, self._folder, self._origin = db, folder, origin
        self._settings: tuple[Experiment, int] | None = None

    def write(self, generation: Generation) -> None:
        g, rows = generation, []
        for number, individual in enumerate(g.individuals):
            net, fitness, acquired, order, crossed, change, score, objectives = individual
            snapshot = change is None or g.number % SNAPSHOT_INTERVAL == 0
            genome = encode(diff(self._origin, net) if snapshot or not change else change, acquired)
            facts = json.dumps(crossed), fitness, score, len(net.neurons), len(net.synapses)
            measured = json.dumps(objectives) if objectives else None
            rows.append((g.number, number, *order[:3], *facts, measured, snapshot, genome))
        changes = [
            (g.number, place, dropped, change.describe(), json.dumps(to_data(change)))
            for change, place, dropped in g.changes
        ]
        with self._db as db:
            db.execute("REPLACE INTO strategy VALUES (0, ?)", (encode_state(g.strategy_state),))
            summary = (
                g.number, self._settings_id(g.experiment), len(rows), g.best, g.mean,
                *g.champion[:4], g.steps, g.failed_trials, g.lost,
                json.dumps(g.rejections), g.seconds,
            )  # fmt: skip
            for table, values in (
                ("individuals", rows),
                ("changes", changes),
                ("generations", [summary]),
            ):
                if values:
                    marks = ", ".join("?" * len(values[0]))
                    db.executemany(f"INSERT INTO {table} VALUES ({marks})", values)

    def _settings_id(self, experiment: Experiment) -> int:
        if self._settings is None or self._settings[0] is not experiment:
            values = {key: setting.value for key, setting in settings_of(experiment).items()}
            data = json.dumps({key: to_data(value, self._folder) for key, value in values.items()})
            row = data, json.dumps(experiment.strategy.objectives)
            self._db.execute("INSERT OR IGNORE INTO settings VALUES (NULL, ?, ?)", row)
            found = self._db.execute("SELECT id FROM settings WHERE data = ?", (data,))
            self._settings = experiment, found.fetchone()[0]
        return self._settings[1]
