"""The edits that the page lines up, and the one change that they make."""

from collections.abc import Sequence
from typing import Any, Literal
from weakref import WeakKeyDictionary

from pydantic import BaseModel

from icone.errors import IconeError
from icone.evolution import Change
from icone.network import Network
from icone.runs import Run, messages
from icone.runs.fitness_source import code_in
from icone.studio.desk import Desk
from icone.studio.document import Document
from icone.studio.runs.mask import mask_edits


class Edit(BaseModel):
    kind: Literal[
        "set", "code", "file", "drop", "relax", "protect", "open", "mask",
        "insert", "favour", "remove", "alone",
    ]  # fmt: skip
    key: str = ""
    value: Any = None
    text: str = ""
    name: str = ""
    values: dict[str, Any] = {}
    document: str = ""
    generation: int = 0
    number: int = 0


_masks: WeakKeyDictionary[Document, list[tuple[str, Network]]] = WeakKeyDictionary()
"""The messages that took a document's mask to its run, each with the network as it then was."""


def send_edits(desk: Desk, run: Run, edits: Sequence[Edit], comment: str) -> str:
    """Returns the message's id."""
    fields: dict[str, Any] = {}
    for edit in edits:
        for name, value in _fields(desk, run, edit).items():
            if isinstance(value, dict):
                fields[name] = fields.get(name, {}) | value
            else:
                fields[name] = fields.get(name, []) + value if isinstance(value, list) else value
    if not fields:
        raise IconeError("there is nothing to change")
    id = messages.send(run.path, Change(**fields, comment=comment))
    for document in (_document(desk, edit) for edit in edits if edit.kind == "mask"):
        _masks.setdefault(document, []).append((id, document.net))
    return id


def _fields(desk: Desk, run: Run, edit: Edit) -> dict[str, Any]:
    match edit.kind:
        case "set":
            return {"set": {edit.key: edit.value}}
        case "code":
            return {"code": edit.text}
        case "file":
            return code_in(desk.workspace.path(edit.name))
        case "alone":
            return {"alone": True}
        case "relax":
            return {"relax": {edit.name: edit.values}}
        case "favour" | "remove":
            return {edit.kind: [(edit.generation, edit.number)]}
        case "insert":
            return {"insert": [_document(desk, edit).net]}
        case "mask":
            document = _document(desk, edit)
            return mask_edits(_last_sent(run, document), document.net)
    return {edit.kind: [edit.name]}


def _document(desk: Desk, edit: Edit) -> Document:
    """A run's champion is sent as the editor shows it, even if there is a newer one."""
    known = desk.documents.get(edit.document)
    return known if known and known.kind == "run" else desk.open(edit.document)


def _last_sent(run: Run, document: Document) -> Network:
    """So that no edit of the mask is made twice."""
    standing = {each.id for each in messages.answers(run.path) if each.state != "refused"}
    sent = [net for id, net in _masks.get(document, ()) if id in standing]
    return sent[-1] if sent else document.saved
