"""Finding, opening and saving documents."""

from itertools import islice
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from icone.studio.desk import OpenDocument, TheDesk
from icone.studio.sources import BUILT_IN, read_experiment
from icone.studio.workspace import MAX_LISTED
from icone.zoo.catalogue import experiments

router = APIRouter(prefix="/documents")


class Opening(BaseModel):
    key: str
    run_code: bool = False


@router.get("")
def listing(desk: TheDesk) -> dict[str, Any]:
    files = islice(desk.workspace.entries(), MAX_LISTED)
    return {
        "folder": str(desk.workspace.root),
        "first": desk.first,
        "files": [{"key": path, "kind": kind} for path, kind in files],
        "built_in": [
            {"key": BUILT_IN + name, "kind": "experiment", "summary": summary}
            for name, summary in experiments().items()
        ],
    }


@router.post("/open")
def open_document(desk: TheDesk, wanted: Opening) -> dict[str, Any]:
    return desk.open(wanted.key, run_code=wanted.run_code).update(whole=True)


@router.post("/task")
def choose_task(desk: TheDesk, document: OpenDocument, wanted: Opening) -> dict[str, Any]:
    """Give the document the task of an experiment or run."""
    document.experiment = read_experiment(desk.workspace, wanted.key, run_code=wanted.run_code)
    return document.update()


@router.post("/undo")
def undo(document: OpenDocument) -> dict[str, Any]:
    document.undo()
    return document.update()


@router.post("/redo")
def redo(document: OpenDocument) -> dict[str, Any]:
    document.redo()
    return document.update()
