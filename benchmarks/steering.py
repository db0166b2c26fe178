"""How quickly a run of 500,000 individuals is read and branched, and how soon it answers.

The run is 100 real generations of chain-enforced, repeated in its database.
"""

import math
import sqlite3
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import icone
from benchmarks.table import Figure
from icone.runs import ancestry
from icone.runs.differences import difference
from icone.runs.writer import SNAPSHOT_INTERVAL

INDIVIDUALS = 500_000
SETTINGS = {"population": 32, "steps": 100, "trials": 1, "stagnation": None}
QUIET: dict[str, Any] = {"workers": 1, "progress": False, "report": False}


def lengthen(folder: Path) -> None:
    with closing(sqlite3.connect(folder / "run.sqlite")) as db, db:
        rounds = -(-INDIVIDUALS // db.execute("SELECT count(*) FROM individuals").fetchone()[0])
        for table in "generations", "individuals", "figures":
            rows = db.execute(f"SELECT * FROM {table}").fetchall()
            marks = ", ".join("?" * len(rows[0]))
            for shift in range(SNAPSHOT_INTERVAL, rounds * SNAPSHOT_INTERVAL, SNAPSHOT_INTERVAL):
                shifted = ((row[0] + shift, *row[1:]) for row in rows)
                db.executemany(f"INSERT INTO {table} VALUES ({marks})", shifted)


def timed(name: str, call: Callable[[], object], repeats: int = 3, goal: str = "") -> Figure:
    seconds = []
    for _ in range(repeats):
        began = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - began)
    return Figure(name, 1000 * statistics.median(seconds), math.nan, "ms", "", goal)


def opened(folder: Path) -> object:
    run = icone.Run(folder)
    return run.status, run.curves(), run.changes(), run.individuals(), run.champion


def reading(run: icone.Run) -> list[Figure]:
    last = run.generation(-1)
    figures = [
        timed("Open a long run", lambda: opened(run.path), goal="at most 2,000"),
        timed("Status and the newest generation", lambda: (run.status, run.curves(last))),
        timed("Difference from a parent", lambda: difference(run, last, 5)),
        timed("Module origins", lambda: ancestry.module_origins(run, last, 5)),
        timed("Branch at the last generation", lambda: icone.branch(run), repeats=1),
    ]
    with closing(sqlite3.connect(run.path / "run.sqlite")) as db:
        db.executescript("DROP TABLE figures; DROP TABLE states; DROP TABLE messages")
        db.execute("PRAGMA user_version = 1")
    return [*figures, timed("Open it in format 1", lambda: opened(run.path), goal="at most 2,000")]


def answering(run: icone.Run) -> Figure:
    options = {"generations": SNAPSHOT_INTERVAL + 1, "paused": True, **QUIET}
    thread = threading.Thread(target=icone.resume, args=[run], kwargs=options)
    thread.start()
    while run.status.state != "paused":
        time.sleep(0.01)
    figure = timed("A paused run's answer", lambda: icone.steer(run, set={"trials": 2}))
    icone.steer(run, "stop")
    thread.join()
    return figure


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        options: dict[str, Any] = {"generations": SNAPSHOT_INTERVAL, "settings": SETTINGS, **QUIET}
        run = icone.evolve("chain-enforced", Path(name, "run"), **options)
        answer = answering(icone.branch(run))
        lengthen(run.path)
        return [answer, *reading(run)]
