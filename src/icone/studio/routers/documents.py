"""Finding, opening and saving documents."""

from itertools import islice
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from icone.analysis.study.results import MARKER as STUDY
from icone.studio.desk import OpenDocument, TheDesk
from icone.studio.sources import BUILT_IN, read_experiment
from icone.studio.workspace import MAX_LISTED
from icone.zoo.catalogue import experiments

router = APIRouter(prefix="/documents")


class Opening(BaseModel):
    key: str
    consent: bool = False
    """The user has agreed to run the code, or to replace the file."""


@router.get("")
def listing(desk: TheDesk) -> dict[str, Any]:
    files = islice(desk.workspace.entries(), MAX_LISTED)
    unsaved = [key for key, document in list(desk.documents.items()) if document.unsaved]
    unsaved += [key for key in desk.drafts.listed() if key not in desk.documents]
    return {
        "unsaved": [{"key": key, "kind": "network"} for key in unsaved],
        "folder": str(desk.workspace.root),
        "first": desk.first,
        "is_study": (desk.workspace.root / STUDY).exists(),
        "files": [{"key": path, "kind": kind} for path, kind in files],
        "built_in": [
            {"key": BUILT_IN + name, "kind": "experiment", "summary": summary}
            for name, summary in experiments().items()
        ],
    }


@router.get("/folder")
def folder(desk: TheDesk) -> dict[str, str]:
    return {"name": desk.workspace.root.name}


@router.post("/open")
def open_document(desk: TheDesk, wanted: Opening) -> dict[str, Any]:
    return desk.open(wanted.key, run_code=wanted.consent).update(whole=True)


@router.post("/save")
def save(desk: TheDesk, document: OpenDocument, wanted: Opening) -> dict[str, Any]:
    desk.save(document, wanted.key, overwrite=wanted.consent)
    return document.update()


@router.post("/revert")
def revert(desk: TheDesk, document: OpenDocument, wanted: Opening) -> dict[str, Any]:
    desk.revert(document, run_code=wanted.consent)
    return document.update()


@router.get("/disk")
def disk(desk: TheDesk, document: OpenDocument) -> dict[str, Any]:
    return {"outdated": desk.is_outdated(document), "revision": document.revision}


@router.post("/task")
def choose_task(desk: TheDesk, document: OpenDocument, wanted: Opening) -> dict[str, Any]:
    """Give the document the task of an experiment or run."""
    document.experiment = read_experiment(desk.workspace, wanted.key, run_code=wanted.consent)
    return document.update()


@router.post("/undo")
def undo(document: OpenDocument) -> dict[str, Any]:
    document.undo()
    return document.update()


@router.post("/redo")
def redo(document: OpenDocument) -> dict[str, Any]:
    document.redo()
    return document.update()
