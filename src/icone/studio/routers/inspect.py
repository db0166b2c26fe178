"""Questions about elements."""

from typing import Any

from fastapi import APIRouter

from icone.studio import inspection
from icone.studio.desk import OpenDocument
from icone.studio.explaining import facts
from icone.studio.requests import Chosen
from icone.studio.search import search

router = APIRouter(prefix="/inspect")


@router.post("")
def inspect(document: OpenDocument, chosen: Chosen) -> dict[str, Any]:
    net = document.net
    elements = [element for id in chosen.ids if (element := net.get(id))]
    taggable = [] if any(id in net.constraints for id in chosen.ids) else elements
    return {
        "ids": [element.id for element in elements],
        "facts": [f._asdict() for f in facts(net, elements[0].id)] if len(elements) == 1 else [],
        "fields": inspection.fields(elements) if elements else [],
        "tags": inspection.tags(taggable),
        "possible_tags": inspection.possible_tags(taggable) if taggable else [],
    }


@router.get("/search")
def find(document: OpenDocument, query: str) -> list[int]:
    return search(document.net, query)
