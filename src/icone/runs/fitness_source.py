"""Finding the source text of a run's fitness. None of it is executed."""

import inspect
import json
import os
import re
import tokenize
from pathlib import Path

from icone.declared import USER_PREFIX, declared_class
from icone.errors import IconeError
from icone.runs.contents import SOURCE
from icone.runs.run import Run


def fitness_source(run: Run, generation: int | None = None) -> str:
    """The module that defines the fitness in a generation, or by default from now on."""
    if changes := logged_code(run, generation):
        return changes[-1]
    if copy := scorer_copy(run):
        return read_code(run.folder / SOURCE / copy)
    name = _scorer_name(run)
    if name.startswith(USER_PREFIX) or not (cls := declared_class(name)):
        where = "it comes from a notebook or an installed package"
        raise IconeError(f"the run has no source of {name.removeprefix(USER_PREFIX)}: {where}")
    return read_code(inspect.getfile(cls))


def file_on_disk(run: Run) -> Path | None:
    """The user's own file with the fitness, or else with the experiment, if it is still there."""
    kept = run.fact("source")
    original = kept.get("originals", {}).get(scorer_copy(run) or kept.get("main"))
    found = original and original.lower().endswith(".py") and os.access(original, os.R_OK)
    return Path(original) if found else None


def read_code(path: str | os.PathLike[str]) -> str:
    try:
        with tokenize.open(os.fspath(path)) as file:
            return file.read()
    except OSError as error:
        raise IconeError(f"cannot read {path}: {error.strerror}") from None
    except (SyntaxError, UnicodeError):
        raise IconeError(f"cannot read {path}: it is not Python source in UTF-8") from None


def code_in(file: Path) -> dict[str, str]:
    """The fields of a change that sends this file."""
    return {"code": read_code(file), "code_file": file.name}


def logged_code(run: Run, generation: int | None = None) -> list[str]:
    query = "SELECT data FROM changes WHERE ? IS NULL OR generation <= ? ORDER BY rowid"
    changes = (json.loads(row[0]) for row in run.select(query, generation, generation))
    return [change["code"] for change in changes if change.get("code") is not None]


def scorer_copy(run: Run) -> str | None:
    """The file in the run's source that defines the fitness with which it began."""
    name, root = _scorer_name(run), run.folder / SOURCE
    definition = re.compile(rf"^\s*class {re.escape(name.removeprefix(USER_PREFIX))}\b", re.M)
    for file in run.fact("source")["files"] if name.startswith(USER_PREFIX) else ():
        if (root / file).resolve().is_relative_to(root) and definition.search(
            read_code(root / file)
        ):
            return str(file)
    return None


def _scorer_name(run: Run) -> str:
    task = run.fact("experiment")["task"]
    objective = task.get("objective")
    return str(objective["type"] if isinstance(objective, dict) else task["type"])
