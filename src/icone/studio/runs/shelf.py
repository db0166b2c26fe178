"""The runs, studies and galleries in the studio's folder."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from icone.errors import IconeError
from icone.runs.database import FILE_NAME
from icone.studio.sources import open_run
from icone.studio.workspace import MAX_LISTED, Workspace

Listed = dict[str, Any]


def shelf(workspace: Workspace, visited: Sequence[str] = ()) -> dict[str, Any]:
    """A study's own runs are left to its page, until they have been visited."""
    found: dict[str, list[str]] = {"run": [], "study": [], "gallery": []}
    for path, kind in islice(workspace.results(), MAX_LISTED):
        found[kind].append(path)
    there = [key for key in visited if (workspace.path(key) / FILE_NAME).exists()]
    runs = [listed_run(workspace, key) for key in sorted({*found["run"], *there}, key=naturally)]
    keys = {run["id"]: run["key"] for run in reversed(runs) if run["id"]}
    for run in runs:
        run["parent"] = keys.get(run["parent"])
    return {"runs": runs, "studies": found["study"], "galleries": found["gallery"]}


def listed_run(workspace: Workspace, key: str) -> Listed:
    listed: Listed = {"key": key, "id": None, "parent": None, "fork": None}
    try:
        run = open_run(workspace, key)
        state, _, generations = run.status
        if fork := run.fork:
            listed |= {"parent": fork.parent_id, "fork": fork.generation}
        return listed | {"id": run.id, "state": state, "generations": generations}
    except IconeError:
        return listed | {"state": "unreadable", "generations": 0}


def naturally(key: str) -> tuple[str, int]:
    """So that run-10 comes after run-9."""
    stem = key.rstrip("0123456789")
    return stem, int(key[len(stem) :] or 0)
