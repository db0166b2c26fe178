"""Moving and arranging elements, the bookmarks and the hidden layers."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from icone.errors import IconeError
from icone.network.graft import contents
from icone.network.naming import select
from icone.network.resolver import repair
from icone.network.tags import read_tags
from icone.studio import placing
from icone.studio.desk import OpenDocument
from icone.studio.grouping import move_into
from icone.studio.requests import Chosen, Point

router = APIRouter(prefix="/layout")


class Moves(BaseModel):
    centres: dict[int, Point]
    into: int | None = None
    """The module, or 0, that the elements were dragged into."""


class Resizing(BaseModel):
    module: int
    size: Point


class Bookmark(BaseModel):
    name: str
    view: tuple[float, float, float, float] | None


class Layer(BaseModel):
    name: str
    hidden: bool


@router.post("/move")
def move(document: OpenDocument, wanted: Moves) -> dict[str, Any]:
    with document.editing("Move") as net:
        ids = placing.outermost(net, wanted.centres)
        if wanted.into is not None:
            for module in dict.fromkeys(map(net.parent, ids)):
                placing.pin(net, document.scene, module)
            move_into(net, ids, into := wanted.into and net.module(wanted.into).id)
            if not net.resolving:
                repair(net)
            if stray := [id for id in ids if not net.get(id) or net.parent(id) != into]:
                name = document.net.label(stray[0])
                raise IconeError(f"the mask keeps {name} from moving there; edit the master")
        placing.put(net, document.scene, {id: complex(*wanted.centres[id]) for id in ids})
    return document.update()


@router.post("/resize")
def resize(document: OpenDocument, wanted: Resizing) -> dict[str, Any]:
    with document.editing("Resize") as net:
        placing.resize(net, document.scene, net.module(wanted.module).id, complex(*wanted.size))
    return document.update()


@router.post("/arrange")
def arrange(document: OpenDocument, chosen: Chosen) -> dict[str, Any]:
    """Lay out the insides of these modules automatically, or without any, everything."""
    with document.editing("Arrange") as net:
        for module in select(net, chosen.ids, ["module"]):
            placing.unpin(net, contents(net, module))
            net.edit(module, size=None)
        placing.unpin(net, [] if chosen.ids else [*net.neurons, *net.modules])
    return document.update()


@router.post("/bookmark")
def bookmark(document: OpenDocument, wanted: Bookmark) -> dict[str, Any]:
    """Without a view, the bookmark is removed."""
    with document.editing("Bookmark") as net:
        views = {**net.tags.get("bookmarks", {}), wanted.name: wanted.view}
        kept = {name: view for name, view in views.items() if view}
        net.set_tags(read_tags({"bookmarks": kept or None}, "network", net.tags))
    return document.update()


@router.post("/layer")
def layer(document: OpenDocument, wanted: Layer) -> dict[str, Any]:
    with document.editing("Hide a layer" if wanted.hidden else "Show a layer") as net:
        hidden = [name for name in net.tags.get("hidden_layers", ()) if name != wanted.name]
        hidden += [wanted.name] * wanted.hidden
        net.set_tags(read_tags({"hidden_layers": hidden or None}, "network", net.tags))
    return document.update()
