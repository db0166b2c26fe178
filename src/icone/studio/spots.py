"""Where the page draws each neuron and module, and under which name."""

from typing import Any

from icone.formats.layout import Place, short_name
from icone.network import Network
from icone.network.diff import diff

View = dict[str, Any]


class Spots:
    """Those in modules that an edit has left alone are taken from before it."""

    def __init__(self, net: Network, places: dict[int, Place], earlier: "Spots | None") -> None:
        self.net, self.places = net, places
        self.views: dict[int, View] = {}
        changed = self._changed(earlier) if earlier else set()
        for id in places:
            view, parent = earlier and earlier.views.get(id), net.parent(id)
            if not view or view["parent"] != parent or id in changed or parent in changed:
                view = self._view(id)
            self.views[id] = view

    def _changed(self, earlier: "Spots") -> set[int]:
        """A short name depends on the other names in its module, so that counts as changed too."""
        edited = [element.id for element in diff(earlier.net, self.net).elements]
        before = earlier.places
        moved = (id for id, place in self.places.items() if place != before.get(id))
        return {*edited, *map(self.net.parent, edited), *moved}

    def _view(self, id: int) -> View:
        net, place = self.net, self.places[id]
        around = self.places.get(net.parent(id))
        on_top_edge = around and place.centre.imag < around.corner.imag + place.size.imag / 4
        side = -1j if on_top_edge else place.side
        return {
            "label": short_name(net, id),
            "parent": net.parent(id),
            "x": round(place.centre.real, 2),
            "y": round(place.centre.imag, 2),
            "w": round(place.size.real, 2),
            "h": round(place.size.imag, 2),
            "scale": round(place.scale, 3),
            "side": (side.real, side.imag),
        }
