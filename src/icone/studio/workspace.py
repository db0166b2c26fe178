"""The folder that the studio was opened on. Every path from the page passes through it."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from icone.errors import IconeError
from icone.runs.database import FILE_NAME as RUN_DATABASE

Kind = Literal["network", "experiment", "run"]
MAX_LISTED = 2000
MAX_VISITED = 50_000
_SKIPPED = {"node_modules", "site-packages", "__pycache__"}
_MARKS: dict[str, tuple[Kind, bytes]] = {
    ".json": ("network", b'"icone network"'),
    ".onn": ("network", b""),
    ".py": ("experiment", b"icone"),
}


class Entry(NamedTuple):
    path: str
    kind: Kind


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def path(self, name: str | Path) -> Path:
        """The real place of a file, which must lie in the folder once links are followed."""
        try:
            path = (self.root / name).resolve()
            path.exists()
        except (OSError, RuntimeError, ValueError):
            raise IconeError(f"{str(name)!r} is no usable file name") from None
        if not path.is_relative_to(self.root):
            raise IconeError(f"{name} lies outside {self.root}, the studio's folder")
        return path

    def name(self, path: str | Path) -> str:
        return self.path(path).relative_to(self.root).as_posix()

    def entries(self) -> Iterator[Entry]:
        """What can be opened, shallow files first. Nothing is executed to find out."""
        folders, visited = [self.root], 0
        for folder in folders:
            if os.path.isfile(folder / RUN_DATABASE):  # noqa: PTH113 (Path's can raise)
                yield Entry(self.name(folder), "run")
                continue
            for path in _contents(folder):
                if (visited := visited + 1) > MAX_VISITED:
                    return
                if path.is_symlink():
                    continue
                if path.is_dir():
                    folders.append(path)
                elif kind := _kind(path):
                    yield Entry(self.name(path), kind)


def _contents(folder: Path) -> list[Path]:
    if not os.access(folder, os.R_OK | os.X_OK):
        return []
    return sorted(p for p in folder.iterdir() if p.name[0] != "." and p.name not in _SKIPPED)


def _kind(path: Path) -> Kind | None:
    if path.suffix.lower() not in _MARKS or not (path.is_file() and os.access(path, os.R_OK)):
        return None
    kind, mark = _MARKS[path.suffix.lower()]
    with path.open("rb") as file:
        return kind if mark in file.read(8192) else None
