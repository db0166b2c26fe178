"""Constraints and pathways, and what they leave to evolution."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from icone.errors import IconeError
from icone.network import Constraint, Network, may_connect
from icone.network.tags import read_tags
from icone.network.visibility import visibility
from icone.studio.constraining import constrain
from icone.studio.desk import OpenDocument
from icone.studio.forms import chosen_class, forms
from icone.studio.requests import Chosen
from icone.variation.mask_test import maximal_network, search_space, unmasked_maximum

router = APIRouter(prefix="/mask")
MAX_SLOTS = 400_000
"""Pairs of neurons that see each other. With more, the maximal network is not worked out."""
MAX_DRAWN = 30_000


class NewConstraint(Chosen):
    type: str
    values: dict[str, Any] = {}


class NewPathway(BaseModel):
    sources: list[int]
    targets: list[int]
    likelihood: float


class Row(BaseModel):
    row: int


@router.get("/constraints")
def constraint_forms() -> list[dict[str, Any]]:
    return forms(Constraint)


@router.post("/constrain")
def add_constraint(document: OpenDocument, wanted: NewConstraint) -> dict[str, Any]:
    cls = chosen_class(Constraint, wanted.type)
    with document.editing(f"Add {cls.__name__}") as net:
        constrain(net, wanted.ids, cls, wanted.values)
    return document.update()


@router.post("/pathway")
def add_pathway(document: OpenDocument, wanted: NewPathway) -> dict[str, Any]:
    with document.editing("Add a pathway") as net:
        net.allow(wanted.sources, wanted.targets, wanted.likelihood)
    return document.update()


@router.post("/pathway/remove")
def remove_pathway(document: OpenDocument, wanted: Row) -> dict[str, Any]:
    with document.editing("Remove a pathway") as net:
        kept = [p for row, p in enumerate(net.tags.get("pathways", ())) if row != wanted.row]
        net.set_tags(read_tags({"pathways": kept or None}, "network", net.tags))
    return document.update()


@router.get("/reach")
def reach(document: OpenDocument, neuron: int) -> dict[str, Any]:
    """For each neuron, why mutation may not connect the chosen one to it and from it, or null."""
    net = document.net
    net.neuron(neuron)

    def refusal(source: int, target: int) -> str | None:
        return verdict if isinstance(verdict := may_connect(net, source, target), str) else None

    return {
        "neuron": neuron,
        "to": {id: refusal(neuron, id) for id in net.neurons},
        "from": {id: refusal(id, neuron) for id in net.neurons},
    }


@router.get("/maximal")
def maximal(document: OpenDocument) -> dict[str, Any]:
    return document.net.derived(_maximal)


def _maximal(net: Network) -> dict[str, Any]:
    if (slots := max(visibility(net).slots_up_to, default=0)) > MAX_SLOTS:
        raise IconeError(f"{slots:,} pairs of neurons are too many to count here; use icone check")
    full = maximal_network(net)
    added = [synapse[1:3] for id, synapse in full.synapses.items() if id not in net.synapses]
    return {
        "maximal": search_space(full)._asdict(),
        "unmasked": unmasked_maximum(net)._asdict(),
        "added": added if len(added) <= MAX_DRAWN else None,
    }
