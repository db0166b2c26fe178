"""A network as the page draws it."""

import copy

from icone.formats.layout import Place, layout
from icone.formats.layout.tree import Memory
from icone.formats.svg.routes import routes
from icone.formats.svg.status import Status, caption
from icone.network import Network
from icone.network.diff import diff
from icone.network.inheritance import effective_tags
from icone.network.naming import KINDS
from icone.studio.spots import Spots, View

MOST_ENCOUNTERS = 60_000
"""Synapses times neurons, up to which there is time to bend synapses around neurons."""


class Scene:
    places: dict[int, Place]
    spots: Spots
    elements: dict[int, View]

    def __init__(self, net: Network, earlier: "Scene | None" = None) -> None:
        self.net = net
        self.memory: Memory = earlier.memory if earlier else {}
        if earlier and earlier.net.structure is net.structure:
            self.places, self.spots = earlier.places, earlier.spots
            self.elements = dict(earlier.elements)
            for id, value in diff(earlier.net, net).values.items():
                self.elements[id] = {**self.elements[id], "value": value}
            return
        self.places = layout(net, self.memory).places
        self.spots, status = (
            Spots(net, self.places, earlier.spots if earlier else None),
            Status(net),
        )
        self.elements = {
            id: {"id": id, "kind": kind, "name": net.label(id)}
            for kind, cls in KINDS.items()
            for id in net.table(cls)
        }
        for id, spot in self.spots.views.items():
            self.elements[id] |= spot | _looks(status, id, "copy", status.is_copy(id))
        for id, neuron in net.neurons.items():
            ports = {"takes": neuron.input_depth > 0, "gives": neuron.output_depth > 0}
            self.elements[id] |= {"role": neuron.role, "value": neuron.bias, **ports}
        bends = self._bends()
        for id, (_, source, target, weight, _, enabled, _) in net.synapses.items():
            ends = {"source": source, "target": target, "bend": bends.get(id)}
            self.elements[id] |= {**ends, "value": weight, **_looks(status, id, "off", not enabled)}
        for id, group in net.groups.items():
            members = net.neurons if group.everything else (*group.neurons, *group.modules)
            self.elements[id]["members"] = list(members)
        for id, attached in net.constraints.items():
            self.elements[id] |= {
                "owner": attached.owner,
                "references": attached.constraint.needed(),
                "caption": caption(net, attached),
            }

    def rearranged(self, net: Network) -> "Scene":
        """The scene of a network that differs from this one's only in positions and sizes."""
        scene = copy.copy(self)
        scene.net, scene.places = net, layout(net, self.memory).places
        scene.spots = Spots(net, scene.places, self.spots)
        changes = scene.spots.views | {id: {"bend": bend} for id, bend in scene._bends().items()}
        scene.elements = self.elements | {id: self.elements[id] | changes[id] for id in changes}
        return scene

    def _bends(self) -> dict[int, float]:
        """How far each synapse swings out to the side, as a share of its length."""
        if len(self.net.synapses) * len(self.net.neurons) > MOST_ENCOUNTERS:
            return {}
        bends = {}
        for id, route in routes(self.net, self.places).items():
            _, source, target, *_ = self.net.synapses[id]
            start = self.places[source].centre
            if target in self.places and (chord := self.places[target].centre - start):
                bends[id] = round(((route.controls[0] - start) / chord).imag, 2)
        return bends


def _looks(status: Status, id: int, flag: str, holds: bool) -> View:
    """Only what holds is sent."""
    looks: View = {flag: True} if holds else {}
    if status.is_dependent(id):
        looks["dependent"] = True
    tags = effective_tags(status.net, id)
    if "protect_value" in tags and status.is_protected(id):
        looks["locked"] = True
    if "hidden" in tags:
        looks["hidden"] = True
    if tags.get("layers"):
        looks["layers"] = tags["layers"]
    return looks
