"""A network as the page draws it."""

from typing import Any

from icone.formats.layout import layout, short_name
from icone.network import Network
from icone.network.naming import kind_of

View = dict[str, Any]


class Scene:
    def __init__(self, net: Network) -> None:
        self.places = layout(net).places
        self.elements: dict[int, View] = {
            e.id: {"id": e.id, "kind": kind_of(e), "name": net.label(e.id)} for e in net.elements()
        }
        for id, place in self.places.items():
            self.elements[id] |= {
                "label": short_name(net, id),
                "parent": net.parent(id),
                "x": place.centre.real,
                "y": place.centre.imag,
                "w": place.size.real,
                "h": place.size.imag,
            }
        for id, neuron in net.neurons.items():
            self.elements[id] |= {"role": neuron.role, "value": neuron.bias}
        for id, synapse in net.synapses.items():
            ends = {"source": synapse.source, "target": synapse.target}
            self.elements[id] |= {**ends, "value": synapse.weight}
