"""Copying a model's files into a folder that can then be moved anywhere."""

import contextlib
import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

from icone.errors import IconeError, listing
from icone.worlds.compiling import model_files
from icone.worlds.fitting.urdf import read_urdf

_FOLDERS = ("assetdir", "meshdir", "texturedir")


def bundle(main: Path, folder: Path) -> Path:
    """Copy a model and all that it names. Returns the copy of `main`."""
    if urdf := read_urdf(main):
        return main if main.parent == folder.resolve() else urdf.bundle(folder.resolve(), main.name)
    files = model_files(main)
    # The files name each other by relative paths, so the copies keep their layout.
    root = os.path.commonpath([file.parent for file in files])
    copies = {file: folder.resolve() / file.relative_to(root) for file in files}
    documents = _documents(files)
    folders = _asset_folders(main, list(documents.values()))
    for file, copy in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        if file in documents and (absolute := _absolute_names(documents[file])):
            for element, attribute in absolute:
                base = folders.get(element.tag, main.parent)
                element.set(attribute, os.path.relpath(element.attrib[attribute], base))
            ElementTree.ElementTree(documents[file]).write(copy, encoding="utf-8")
        elif copy != file:
            shutil.copyfile(file, copy)
    read = model_files(copies[main])
    if stray := [str(file) for file, copy in copies.items() if copy not in read]:
        raise IconeError(f"cannot bundle {main}: name {listing(stray)} by a plain relative path")
    return copies[main]


def refuse_files_in(text: str) -> None:
    """XML text has no folder of its own in which its files could be found again."""
    if named := re.findall(
        r"""\sfile\w*\s*=\s*["']([^"']+)""", re.sub(r"(?s)<!--.*?-->", "", text)
    ):
        raise IconeError(
            f"cannot bundle XML text that names files ({listing(named)}); "
            "save it as a file and give Robot that file"
        )


def _documents(files: list[Path]) -> dict[Path, ElementTree.Element]:
    """The files that are well-formed XML. Meshes and textures are not."""
    documents = {}
    for file in files:
        with contextlib.suppress(ElementTree.ParseError):
            documents[file] = ElementTree.parse(file).getroot()
    return documents


def _absolute_names(document: ElementTree.Element) -> list[tuple[ElementTree.Element, str]]:
    return [
        (element, attribute)
        for element in document.iter()
        for attribute, value in element.items()
        if (attribute.startswith("file") or attribute in _FOLDERS) and Path(value).is_absolute()
    ]


def _asset_folders(main: Path, documents: list[ElementTree.Element]) -> dict[str, Path]:
    """Where MuJoCo looks for each kind of element's file."""
    given = {k: v for root in documents for each in root.iter("compiler") for k, v in each.items()}
    meshes, textures = (
        main.parent / given.get(name, given.get("assetdir", "")) for name in _FOLDERS[1:]
    )
    return {"texture": textures, **dict.fromkeys(["mesh", "hfield", "skin", "flexcomp"], meshes)}
