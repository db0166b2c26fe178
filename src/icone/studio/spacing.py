"""Keeping placed elements clear of a module that an edit has made larger."""

from typing import Any

from icone.network import Network
from icone.studio.placing import children, point, position
from icone.studio.scene import Scene


def make_room(net: Network, before: Scene, now: Scene) -> bool:
    """Push aside what a grown module has come to cover. Tells whether anything moved."""
    if before.places is now.places:
        return False
    moved = False
    for id, module in now.net.modules.items():
        if id not in before.places or module.position is None:
            continue
        old, new, parent = before.places[id], now.places[id], net.parent(id)
        growth = complex(*(max(0, length) for length in point(new.size - old.size)))
        if abs(growth) < 1 or parent != before.net.parent(id):
            continue
        end = new.corner + old.size
        others = [
            (other, now.places[other])
            for other in children(net, parent)
            if other != id and position(net, other)
        ]
        covers = any(new.overlaps(place) for _, place in others)
        for other, place in others if covers else ():
            beyond = place.corner - end
            shift = complex(growth.real * (beyond.real >= 0), growth.imag * (beyond.imag >= 0))
            start = complex(*position(net, other) or (0, 0))
            _adjust(net, other, position=point(start + shift / new.scale))
            moved |= bool(shift)
        if parent and (size := net.modules[parent].size):
            frame = now.places[parent]
            excess = new.corner + new.size - frame.corner - frame.size
            if covers or max(point(excess)) > 0:
                _adjust(net, parent, size=point(complex(*size) + growth / new.scale))
                moved = True
    return moved


def _adjust(net: Network, id: int, **geometry: Any) -> None:
    """Past the network's own edits, which would have the whole mask resolved again."""
    element = net.element(id)
    net.table(type(element))[id] = element._replace(**geometry)
