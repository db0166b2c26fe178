"""Taking a folder for a new run."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from icone.errors import IconeError
from icone.runs.contents import ALIVE, LOCK, MAILBOX, OUTPUT, ROBOT, SOURCE
from icone.runs.database import FILE_NAME, PARTIAL, connect, generation_count
from icone.runs.locking import locked

_FOLDERS = ROBOT, SOURCE, MAILBOX


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Make and lock the folder. An error before the first generation takes it away again."""
    refuse_occupied(folder)
    existed = folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise IconeError(f"cannot create {folder}: {error.strerror}") from None
    barren = False
    try:
        with locked(folder):
            refuse_occupied(folder)
            try:
                if (folder / PARTIAL).exists():
                    _clear(folder)
                (folder / PARTIAL).touch()
                yield
            except Exception as error:
                unborn = not (folder / FILE_NAME).exists()
                if barren := folder.is_dir() and (unborn or not _has_generations(folder)):
                    _clear(folder)
                    (folder / LOCK).unlink(missing_ok=True)
                if barren and unborn and isinstance(error, OSError):
                    raise IconeError(f"cannot write in {folder}: {error.strerror}") from None
                raise
    finally:
        if barren and not existed:
            with suppress(OSError):
                folder.rmdir()


def refuse_occupied(folder: Path) -> None:
    if (folder / FILE_NAME).exists():
        raise IconeError(f"{folder} holds a run already; resume it, or choose another folder")
    ours = {LOCK, ALIVE, OUTPUT}
    if (folder / PARTIAL).exists():  # A run was killed while it was being made.
        ours |= {PARTIAL, f"{PARTIAL}-journal", *_FOLDERS}
    if folder.exists() and (not folder.is_dir() or {p.name for p in folder.iterdir()} - ours):
        raise IconeError(f"{folder} is not an empty folder; choose another")


def _has_generations(folder: Path) -> bool:
    with connect(folder) as db:
        return generation_count(db) > 0


def _clear(folder: Path) -> None:
    for name in _FOLDERS:
        shutil.rmtree(folder / name, ignore_errors=True)
    for path in sorted(folder.glob(f"{FILE_NAME}*"), reverse=True):
        path.unlink(missing_ok=True)
