"""Branching a run at one of its generations, and finding the branches in a folder."""

import shutil
import sqlite3
import time
import uuid
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from icone.errors import IconeError
from icone.runs import database
from icone.runs.contents import ROBOT, SOURCE
from icone.runs.folders import claimed
from icone.runs.run import Location, Run, as_run

GENERATIONS_PER_READ = 20
"""The parent may be evolving, and has to wait for each read."""
_BY_GENERATION = {"generations": "number"} | dict.fromkeys(
    ["individuals", "changes", "figures", "states"], "generation"
)


class Branch(NamedTuple):
    run: Run
    generation: int | None
    """The last that it shares with the run above it. None for a root."""
    branches: list["Branch"]


def branch(
    run: Run | Location,
    generation: int = -1,
    out: Location | None = None,
) -> Run:
    """A new run that has this one's generations up to that one, and none of its later changes.

    It goes beside its parent by default, and evolves when it is resumed. No code is executed.
    """
    run = as_run(run)
    last = run.generation(generation)
    near = _named(run.path)
    free = (path for n in count(1) if not (path := near.with_name(f"{near.name}.{n}")).exists())
    folder = next(free) if out is None else Path(out)
    with claimed(folder):
        for name in SOURCE, ROBOT:
            if (run.folder / name).is_dir():
                _copy_files(run.folder / name, folder / name)
        with database.connect(run.folder) as parent, database.creating(folder) as db:
            _copy_rows(parent, db, last)
            why = f"it is a new branch of {run.folder.name}"
            facts = {"id": uuid.uuid4().hex, "fork": [run.id, last]}
            database.put_facts(db, facts | {"process": ["stopped", why, time.time()]})
    return Run(folder)


def tree(folder: Location) -> list[Branch]:
    """The runs in and below a folder, each under its parent if that is among them.

    For a run, that includes its relatives beside it.
    """
    if not Path(folder).is_dir():
        raise IconeError(f"there is no folder {folder}")
    folder, files = Path(folder), set[Path]()
    if (folder / database.FILE_NAME).exists():
        folder = _named(folder)
        with suppress(OSError):
            files.update(folder.parent.glob(f"*/{database.FILE_NAME}"))
    files.update(folder.rglob(database.FILE_NAME))
    nodes: list[Branch] = []
    for file in sorted(files, key=lambda file: file.parent.parts):
        with suppress(IconeError):
            run = Run(file.parent)
            nodes.append(Branch(run, fork.generation if (fork := run.fork) else None, []))
    by_id, roots = {node.run.id: node for node in reversed(nodes)}, []
    for node in nodes:
        if (fork := node.run.fork) and fork.parent_id in by_id:
            by_id[fork.parent_id].branches.append(node)
        else:
            roots.append(node._replace(generation=None))
    return [root for root in roots if _reaches(root, folder)]


def _named(path: Path) -> Path:
    """Such that what lies beside it can be named too."""
    return path.resolve() if path.name in ("", "..") else path


def _reaches(node: Branch, folder: Path) -> bool:
    return node.run.path.is_relative_to(folder) or any(_reaches(b, folder) for b in node.branches)


def _copy_files(source: Path, target: Path) -> None:
    """Without their modes: the branch of a read-only run can be written."""
    for file in source.rglob("*"):
        if file.is_file() and not file.is_symlink() and "__pycache__" not in file.parts:
            (copy := target / file.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def _copy_rows(parent: sqlite3.Connection, db: sqlite3.Connection, last: int) -> None:
    def copy(table: str, condition: str, *values: int) -> None:
        query = f"SELECT * FROM {table} WHERE {condition}"
        database.insert(db, table, parent.execute(query, values).fetchall())

    for first in range(0, last + 1, GENERATIONS_PER_READ):
        for table, column in _BY_GENERATION.items():
            end = min(last, first + GENERATIONS_PER_READ - 1)
            copy(table, f"{column} BETWEEN ? AND ? ORDER BY {column}, rowid", first, end)
    copy("run", "key NOT IN ('stopped', 'verdicts')")
    copy("settings", "id IN (SELECT settings FROM generations WHERE number <= ?)", last)
    copy("strategy", "(SELECT max(number) FROM generations) = ?", last)
