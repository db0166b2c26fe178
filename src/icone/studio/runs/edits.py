"""The edits that the page lines up, and the one change that they make."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel

from icone.errors import IconeError
from icone.evolution import Change
from icone.runs.fitness_source import read_code
from icone.studio.desk import Desk
from icone.studio.runs.mask import mask_edits


class Edit(BaseModel):
    kind: Literal[
        "set", "code", "file", "drop", "relax", "protect", "open", "mask",
        "insert", "favour", "remove",
    ]  # fmt: skip
    key: str = ""
    value: Any = None
    text: str = ""
    name: str = ""
    values: dict[str, Any] = {}
    document: str = ""
    generation: int = 0
    number: int = 0


def change_of(desk: Desk, edits: Sequence[Edit], comment: str) -> Change:
    fields: dict[str, Any] = {}
    for edit in edits:
        for name, value in _fields(desk, edit).items():
            if isinstance(value, dict):
                fields[name] = fields.get(name, {}) | value
            else:
                fields[name] = fields.get(name, []) + value if isinstance(value, list) else value
    if not fields:
        raise IconeError("there is nothing to change")
    return Change(**fields, comment=comment)


def _fields(desk: Desk, edit: Edit) -> dict[str, Any]:
    match edit.kind:
        case "set":
            return {"set": {edit.key: edit.value}}
        case "code":
            return {"code": edit.text}
        case "file":
            return {"code": read_code(desk.workspace.path(edit.name))}
        case "relax":
            return {"relax": {edit.name: edit.values}}
        case "favour" | "remove":
            return {edit.kind: [(edit.generation, edit.number)]}
        case "insert" | "mask":
            document = desk.documents.get(edit.document) or desk.open(edit.document)
            if edit.kind == "insert":
                return {"insert": [document.net]}
            return mask_edits(document.saved, document.net)
    return {edit.kind: [edit.name]}
