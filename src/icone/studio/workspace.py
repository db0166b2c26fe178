"""The folder that the studio was opened on. Every path from the page passes through it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from icone.analysis.study.results import MARKER as STUDY
from icone.errors import IconeError
from icone.runs.database import FILE_NAME as RUN_DATABASE

Kind = Literal["network", "experiment", "run"]
RUNS = "runs"
MAX_LISTED = 2000
MAX_VISITED = 50_000
_SKIPPED = {"node_modules", "site-packages", "__pycache__"}
_GALLERY_MARK = b"</title>\n<style>\n.icone-player"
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
        for path in self._walk():
            if _holds(path, RUN_DATABASE):
                yield Entry(self.name(path), "run")
            elif path.suffix.lower() in _MARKS:
                kind, mark = _MARKS[path.suffix.lower()]
                if _bears(path, mark):
                    yield Entry(self.name(path), kind)

    def results(self) -> Iterator[tuple[str, Literal["run", "study", "gallery"]]]:
        """The same for what evolution has left, without the contents of studies."""
        for path in self._walk(passing=STUDY):
            if _holds(path, RUN_DATABASE):
                yield self.name(path), "run"
            elif _holds(path, STUDY):
                yield self.name(path), "study"
            elif path.suffix.lower() == ".html" and _bears(path, _GALLERY_MARK):
                yield self.name(path), "gallery"

    def sealed(self, name: str | Path) -> Path:
        """A folder in which no link leads out, so that others may read whatever it holds."""
        folders = [folder := self.path(name)]
        for each in folders:
            with suppress(OSError), os.scandir(each) as contents:
                for entry in contents:
                    if entry.is_symlink():
                        self.path(entry.path)
                    elif entry.is_dir():
                        folders.append(Path(entry.path))
        return folder

    def _walk(self, passing: str = RUN_DATABASE) -> Iterator[Path]:
        yield self.root
        folders, visited = [self.root], 0
        for folder in folders:
            contents = []
            if not (_holds(folder, RUN_DATABASE) or _holds(folder, passing)):
                contents = _contents(folder)
            elif folder == self.root:
                # A studio on one run or study has nowhere else to put new runs.
                contents = [path for path in _contents(folder) if path.name == RUNS]
            for path in contents:
                if (visited := visited + 1) > MAX_VISITED:
                    return
                if not path.is_symlink():
                    yield path
                    folders += [path] * path.is_dir()


def _contents(folder: Path) -> list[Path]:
    if not os.access(folder, os.R_OK | os.X_OK):
        return []
    return sorted(p for p in folder.iterdir() if p.name[0] != "." and p.name not in _SKIPPED)


def _holds(folder: Path, name: str) -> bool:
    return os.path.isfile(folder / name)  # noqa: PTH113 (Path's can raise)


def _bears(path: Path, mark: bytes) -> bool:
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return mark in file.read(8192)
