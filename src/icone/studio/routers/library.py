"""The library of modules: its previews, inserting one, and saving a selection as one."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from icone.errors import IconeError
from icone.formats.layout import layout, short_name
from icone.network import Network
from icone.network.elements import TOP, Module
from icone.network.extraction import root_module
from icone.network.graft import ports
from icone.studio.desk import OpenDocument, TheDesk
from icone.studio.grouping import free_name
from icone.studio.placing import outermost, place_new, point
from icone.studio.requests import Point, Spot
from icone.studio.sources import NeedsConsent
from icone.studio.workspace import Workspace
from icone.zoo.library import Library

router = APIRouter(prefix="/library")
FOLDER = "library"


class Insertion(BaseModel):
    name: str
    module: int = TOP
    at: Point | None = None


class Saving(BaseModel):
    ids: list[int]
    name: str
    description: str = ""
    overwrite: bool = False


@router.get("")
def listing(desk: TheDesk) -> dict[str, Any]:
    library, modules = _library(desk.workspace), []
    for name in library:
        entry = {"name": name, "own": _file(library, name).exists()}
        try:
            net = _module(desk.workspace, name)
            modules.append(entry | {"description": library.description(name)} | _preview(net))
        except IconeError as error:
            modules.append(entry | {"problem": str(error)})
    modules.sort(key=lambda entry: not entry["own"])
    return {"folder": desk.workspace.name(library.folder or FOLDER), "modules": modules}


@router.post("/insert")
def insert(desk: TheDesk, document: OpenDocument, wanted: Insertion) -> dict[str, Any]:
    module = _module(desk.workspace, wanted.name)
    with document.editing(f"Insert {wanted.name}") as net:
        spot = Spot(module=wanted.module, at=wanted.at or (0, 0))
        home, at = spot.in_master(document.scene)
        path = f"{net.module(home).name}/{wanted.name}" if home else wanted.name
        id = net.insert(module, free_name(net, path))
        place_new(net, document.scene, id, wanted.at and point(at))
    return document.update([id])


@router.post("/save")
def save(desk: TheDesk, document: OpenDocument, wanted: Saving) -> dict[str, str]:
    library, net = _library(desk.workspace), document.net.copy()
    desk.workspace.path(_file(library, wanted.name))
    if wanted.name in library and not wanted.overwrite:
        raise NeedsConsent(f"the library has a module {wanted.name} already")
    file = library.save(
        net, wanted.name, _gathered(net, wanted), wanted.description, wanted.overwrite
    )
    return {"file": desk.workspace.name(file)}


def _library(workspace: Workspace) -> Library:
    """The folder in `ICONE_LIBRARY` serves only if it lies within the studio's."""
    shared = Library().folder
    within = shared and shared.resolve().is_relative_to(workspace.root)
    return Library(workspace.path(shared if shared and within else FOLDER))


def _file(library: Library, name: str) -> Path:
    return Path(library.folder or FOLDER, f"{name}.json")


def _module(workspace: Workspace, name: str) -> Network:
    library = _library(workspace)
    workspace.path(_file(library, name))
    return library[name]


def _preview(net: Network) -> dict[str, Any]:
    places = layout(net).places
    _, _, inputs, outputs = ports(net, root_module(net))
    return {
        "inputs": [short_name(net, id) for id in inputs],
        "outputs": [short_name(net, id) for id in outputs],
        "neurons": {
            id: {
                "x": places[id].centre.real,
                "y": places[id].centre.imag,
                "port": "input" if id in inputs else "output" if id in outputs else None,
            }
            for id in net.neurons
        },
        "synapses": [(s.source, net.receiver(s.id), s.weight) for s in net.synapses.values()],
    }


def _gathered(net: Network, wanted: Saving) -> int:
    """The selected module, or a new one around the selection, with ports where synapses cross."""
    members = [member for id in wanted.ids if id in net.groups for member in net.members(id)]
    if not (roots := outermost(net, [*wanted.ids, *members])):
        raise IconeError("select neurons or modules to save")
    if len(roots) == 1 and roots[0] in net.modules:
        return roots[0]
    module = net.put(Module(net.new_id(), wanted.name))
    for id in roots:
        net.move(id, module)
        net.edit(id, position=None)
    inside = set(net.members(module))
    for synapse in list(net.synapses.values()):
        source, target = synapse.source, net.receiver(synapse.id)
        if (source in inside) != (target in inside):
            id, side = (source, "output_depth") if source in inside else (target, "input_depth")
            net.edit(id, **{side: net.ancestors(id).index(module) + 1})
    return module
