"""Adding, changing, copying and removing elements."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from icone.errors import IconeError
from icone.formats import network_from_data, network_to_data
from icone.network.naming import select
from icone.studio import clipboard, grouping, inspection
from icone.studio.desk import OpenDocument
from icone.studio.placing import outermost, put, unpin
from icone.studio.requests import Chosen, Spot

router = APIRouter(prefix="/elements")
Ports = Annotated[int, Field(ge=0, le=1000)]


class NewSynapse(BaseModel):
    source: int
    target: int


class NewGroup(Chosen):
    name: str


class NewModule(NewGroup):
    inputs: Ports = 0
    outputs: Ports = 0
    by_prefix: bool = False


class Values(Chosen):
    values: dict[str, Any]


class Members(Chosen):
    group: int


class Pasting(Spot):
    network: Any


@router.post("/neuron")
def add_neuron(document: OpenDocument, spot: Spot) -> dict[str, Any]:
    with document.editing("Add a neuron") as net:
        module, at = spot.in_master(document.scene)
        id = net.new_neuron(module=module)
        put(net, document.scene, {id: at})
    if id not in document.net.neurons:
        raise IconeError("cannot add a neuron here: the mask removes it")
    return document.update([id])


@router.post("/synapse")
def add_synapse(document: OpenDocument, wanted: NewSynapse) -> dict[str, Any]:
    with document.editing("Connect") as net:
        id = net.between(wanted.source, wanted.target) or net.connect(wanted.source, wanted.target)
    return document.update([id])


@router.post("/prefixes")
def prefixes(document: OpenDocument, chosen: Chosen) -> dict[str, Any]:
    """What the dialog for a new module can offer."""
    net, ids = document.net, outermost(document.net, chosen.ids)
    parts = list(grouping.by_prefix(net, ids))
    home = f"{net.label(net.parent(ids[0]))}/" if ids and net.parent(ids[0]) else ""
    name = parts[0] if len(parts) == 1 else f"{home}module"
    return {"prefixes": parts, "name": grouping.free_name(net, name)}


@router.post("/module")
def add_module(document: OpenDocument, wanted: NewModule) -> dict[str, Any]:
    inputs, outputs = wanted.inputs, wanted.outputs
    with document.editing("Make a module") as net, net.editing():
        if not wanted.by_prefix:
            made = [grouping.enclose(net, document.scene, wanted.name, wanted.ids, inputs, outputs)]
        else:
            made = []
            for name, ids in grouping.by_prefix(net, wanted.ids).items():
                unpin(net, ids)
                made.append(net.add_module(name, ids, inputs=inputs, outputs=outputs))
    return document.update(made)


@router.post("/dissolve")
def dissolve(document: OpenDocument, chosen: Chosen) -> dict[str, Any]:
    with document.editing("Dissolve") as net:
        modules = select(net, outermost(net, chosen.ids), ["module"])
        freed = [id for module in modules for id in grouping.dissolve(net, document.scene, module)]
    return document.update(freed)


@router.post("/group")
def add_group(document: OpenDocument, wanted: NewGroup) -> dict[str, Any]:
    with document.editing("Make a group") as net:
        id = net.add_group(wanted.name, outermost(net, wanted.ids))
    return document.update([id])


@router.post("/members")
def set_members(document: OpenDocument, wanted: Members) -> dict[str, Any]:
    with document.editing("Change a group") as net:
        ids = select(net, wanted.ids, ["neuron", "module"])
        neurons, modules = (tuple(filter(t.__contains__, ids)) for t in (net.neurons, net.modules))
        net.edit(net.group(wanted.group).id, neurons=neurons, modules=modules, everything=False)
        net.edits.everything = True
    return document.update()


@router.post("/set")
def set_values(document: OpenDocument, wanted: Values) -> dict[str, Any]:
    with document.editing(f"Change {', '.join(wanted.values)}") as net:
        inspection.change(net, wanted.ids, wanted.values)
    return document.update()


@router.post("/remove")
def remove(document: OpenDocument, chosen: Chosen) -> dict[str, Any]:
    with document.editing("Delete") as net:
        net.remove(chosen.ids)
        if net == document.net:
            raise IconeError("cannot delete this: the mask puts it back")
    return document.update([])


@router.post("/copy")
def copy(document: OpenDocument, chosen: Chosen) -> dict[str, Any]:
    return network_to_data(clipboard.excerpt(document.scene, chosen.ids))


@router.post("/paste")
def paste(document: OpenDocument, wanted: Pasting) -> dict[str, Any]:
    part = network_from_data(wanted.network)
    with document.editing("Paste") as net:
        made = clipboard.paste(net, document.scene, part, *wanted.in_master(document.scene))
    return document.update(made)
