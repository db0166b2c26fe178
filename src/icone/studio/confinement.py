"""Keeping the robot of a run inside the studio's folder.

The stored data is checked, since building a task from it already reads the robot.
"""

import json
import os
from collections.abc import Iterator
from html.parser import HTMLParser
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import Any

from icone.errors import IconeError
from icone.runs import Run, database
from icone.studio.workspace import Workspace

_MODEL_FIELDS = ("description", "xml_file")
"""Of `Robot`, and among the options of `GymTask`."""


def refuse_outside_robots(workspace: Workspace, run: Run) -> None:
    with database.connect(run.path) as db:
        changes = [json.loads(data) for (data,) in db.execute("SELECT data FROM changes")]
    for data, folder in (run.fact("experiment"), run.path), (changes, Path()):
        for model in _models(data, folder):
            if isinstance(model, Path):
                _follow(workspace, model)
            elif named := _Names(model).files:
                raise IconeError(f"the robot's XML text names {named[0]}; give it as a file")


def _models(data: Any, folder: Path, key: str = "") -> Iterator[Path | str]:
    """Each robot's file or XML text. A changed setting's key ends in the field's name."""
    field = key.strip().replace("-", "_").rpartition(".")[2]
    if isinstance(data, list):
        for item in data:
            yield from _models(item, folder)
    elif isinstance(data, dict):
        if field in _MODEL_FIELDS and isinstance(data.get("file"), str):
            yield folder / data["file"]
        for name, item in data.items():
            yield from _models(item, folder, name)
    elif isinstance(data, str) and field in _MODEL_FIELDS:
        if field == "xml_file" and not data.startswith((".", "/", "~")):
            yield from (package / "envs/mujoco/assets" / data for package in _package("gymnasium"))
        elif field == "description" and data.lstrip().startswith("<"):
            yield data
        else:
            yield Path(os.path.expanduser(data))  # noqa: PTH111 (Path's can raise)


def _follow(workspace: Workspace, main: Path) -> None:
    """Checks each file before it is opened. MuJoCo's own list of them would open the includes."""
    documents = _places(workspace, [main])
    homes, folders, files = set(), {""}, []
    for document in documents:
        text = document.read_text("utf-8-sig", errors="surrogateescape")
        if not text.lstrip().startswith("<"):
            raise IconeError(f"{document} is not XML, so the studio cannot tell what it reads")
        names = _Names(text)
        homes.add(document.parent)
        folders.update(names.folders)
        files += names.files
        included = _places(workspace, [home / name for home, name in product(homes, names.models)])
        documents += [each for each in included if each not in documents]
    # Wherever MuJoCo may look, which depends on the element and on the compiler's options.
    files += [Path(name).name for name in files]
    _places(workspace, [Path(*parts) for parts in product(homes, folders, files)])


def _places(workspace: Workspace, candidates: list[Path]) -> list[Path]:
    """The files among these. MuJoCo drops a `..` before it follows links, and Python after."""
    spellings = [*map(os.path.abspath, candidates), *map(os.path.realpath, candidates)]
    found = sorted(map(Path, set(filter(os.path.exists, spellings))))
    shipped = [*_package("icone"), *_package("gymnasium")]
    for path in found:
        if not any(map(path.resolve().is_relative_to, shipped)):
            workspace.path(path)
    return list(filter(Path.is_file, found))


def _package(name: str) -> list[Path]:
    spec = find_spec(name)
    return [Path(spec.origin).resolve().parent] if spec and spec.origin else []


class _Names(HTMLParser):
    """What MJCF or URDF text names. MuJoCo accepts text that a strict XML parser would refuse."""

    CDATA_CONTENT_ELEMENTS = RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self, text: str) -> None:
        super().__init__()
        self.folders: list[str] = []
        self.files: list[str] = []
        self.models: list[str] = []
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for attribute, value in attrs:
            name = (value or "").replace("\\", "/")
            if attribute in ("assetdir", "meshdir", "texturedir"):
                self.folders.append(name)
            elif attribute.startswith("file") and name:
                if "://" in name:
                    raise IconeError(f"the robot names {name}, which may lie outside the folder")
                self.files.append(name)
                self.models += [name] * (tag in ("include", "model"))
