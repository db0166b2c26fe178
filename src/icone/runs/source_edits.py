"""Noticing that an experiment's code has been edited since its run began."""

import warnings
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from icone.errors import IconeError
from icone.runs.contents import SOURCE
from icone.runs.fitness_source import logged_code, read_code
from icone.runs.run import Run


def undo_edits(run: Run) -> Iterator[str]:
    """Put the run's copies back as they were, and say which edits the run does not use.

    With edited code it would compare old scores with new ones, and could not be replayed.
    """
    originals = run.fact("source").get("originals", {})
    advice = f"to change the fitness or settings, use icone steer {run.path} --fitness"
    for name, copy, content in _copies(run):
        if not _is_intact(copy, content) and (aside := _replace(copy, content)):
            yield f"{copy} was edited, and is as before; the edit is now {aside.name}; {advice}"
        if (original := originals.get(name)) and _has_unsent_edits(Path(original), content, run):
            yield f"{original} has been edited, but the run goes on with its own copy; {advice}"


def warn_of_edits(run: Run) -> list[str]:
    """For work that executes the run's copies as they are. Returns those that were edited."""
    if not run.fact("source")["files"] and not logged_code(run):
        return []
    edited = [f"{SOURCE}/{name}" for name, file, old in _copies(run) if not _is_intact(file, old)]
    for name in edited:
        advice = "icone resume puts back the code with which the run began"
        warnings.warn(f"{run.path / name} was edited, and is used as it is; {advice}", stacklevel=1)
    return edited


def _copies(run: Run) -> Iterator[tuple[str, Path, bytes]]:
    """The name and place of each, and what it held when the run began."""
    root = run.folder / SOURCE
    for name, text in (run.fact("texts") or {}).items():
        if not (root / name).resolve().is_relative_to(root):
            raise IconeError(f"{run.path} names a source file outside its folder: {name}")
        yield name, root / name, text.encode(errors="surrogateescape")


def _is_intact(copy: Path, content: bytes) -> bool:
    return copy.is_file() and copy.read_bytes() == content


def _has_unsent_edits(file: Path, content: bytes, run: Run) -> bool:
    try:
        return file.read_bytes() != content and read_code(file) not in logged_code(run)
    except (OSError, IconeError):  # It may be gone, or another user's.
        return False


def _replace(file: Path, content: bytes) -> Path | None:
    """Returns where the old content is now."""
    aside = next(p for n in count(1) if not (p := file.with_suffix(f".edit{n}.py")).exists())
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        moved = file.rename(aside) if file.exists() else None
        file.write_bytes(content)
    except OSError as error:
        raise IconeError(f"cannot restore {file}: {error.strerror}") from None
    return moved
