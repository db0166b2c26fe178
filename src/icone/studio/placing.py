"""Storing positions, so that elements stand where the user put them.

Points are those of the canvas as it was `before` the edit.
"""

from collections.abc import Iterable, Mapping

from icone.formats.layout import Place, layout
from icone.network import Network
from icone.network.elements import TOP, Point
from icone.network.families import families
from icone.studio.copies import in_master
from icone.studio.scene import Scene

_WHOLE_CANVAS = Place(0j, 0j)
SMALLEST_MODULE = 60.0


def children(net: Network, module: int) -> list[int]:
    if module != TOP:
        return [*net.modules[module].neurons, *net.modules[module].modules]
    return [id for id in (*net.neurons, *net.modules) if not net.parent(id)]


def outermost(net: Network, ids: Iterable[int]) -> list[int]:
    """The neurons and modules among these that no other of them holds."""
    among = dict.fromkeys(id for id in ids if id in net.neurons or id in net.modules)
    return [id for id in among if among.keys().isdisjoint(net.ancestors(id))]


def position(net: Network, id: int) -> Point | None:
    return (net.neurons.get(id) or net.modules[id]).position


def is_pinned(net: Network, module: int) -> bool:
    return any(position(net, id) for id in children(net, module))


def point(z: complex) -> Point:
    return round(z.real, 2), round(z.imag, 2)


def pin(net: Network, before: Scene, module: int) -> None:
    """Store where a module's members stand, so that they stay when one of them is placed."""
    frame = before.places.get(module, _WHOLE_CANVAS)
    for id in children(net, module):
        if id in before.places and before.net.parent(id) == module and not position(net, id):
            place = before.places[id]
            anchor = place.centre if id in net.neurons else place.corner
            net.edit(id, position=point((anchor - frame.corner) / frame.scale))
            if id in net.modules and place.scale < frame.scale and not is_pinned(net, id):
                net.edit(id, size=point(place.size / frame.scale))
    if module in before.places:
        net.edit(module, size=point(frame.size / frame.scale))


def put(net: Network, before: Scene, centres: Mapping[int, complex]) -> None:
    """Place neurons and modules. In a copy that is drawn like its master, the master's move."""
    wanted = dict(_leader(before, id, centre) for id, centre in centres.items())
    for module in dict.fromkeys(map(net.parent, wanted)):
        pin(net, before, module)
    for id, centre in wanted.items():
        module = net.parent(id)
        frame = before.places.get(module, _WHOLE_CANVAS)
        size = 0j
        if id in net.modules:
            place = before.places.get(id)
            size = place.size / frame.scale if place else layout(net, before.memory).places[id].size
        anchor = (centre - frame.corner) / frame.scale - size / 2
        if module and (room := net.modules[module].size):
            anchor = complex(max(anchor.real, 0), max(anchor.imag, 0))
            net.edit(module, size=tuple(map(max, room, point(anchor + size))))
        net.edit(id, position=point(anchor))


def place_new(net: Network, before: Scene, id: int, at: Point | None) -> None:
    """Put a new neuron or module at a point. If there is no room there, the layout finds some."""
    if at is None:
        return
    wanted = Place(complex(*at), layout(net, before.memory).places[id].size)
    others = (before.places[o] for o in children(net, net.parent(id)) if o in before.places)
    if not any(map(wanted.overlaps, others)):
        put(net, before, {id: wanted.centre})


def resize(net: Network, before: Scene, module: int, size: complex) -> None:
    """The members spread with the box, so that an interface stays on its edge."""
    pin(net, before, net.parent(module))
    frame = before.places[module]
    old = frame.size / frame.scale
    new = [max(length / frame.scale, SMALLEST_MODULE) for length in point(size)]
    if not _follows(before, module):
        pin(net, before, module)
        for id in children(net, module):
            x, y = position(net, id) or (0, 0)
            spread = complex(x * new[0] / (old.real or 1), y * new[1] / (old.imag or 1))
            net.edit(id, position=point(spread))
    net.edit(module, size=point(complex(*new)))


def unpin(net: Network, ids: Iterable[int]) -> None:
    """Leave these neurons and modules to the automatic layout."""
    for id in ids:
        net.edit(id, position=None, **({"size": None} if id in net.modules else {}))


def _leader(before: Scene, id: int, centre: complex) -> tuple[int, complex]:
    """The element whose position decides this one's, and where that one must go."""
    net = before.net
    if id in before.places and _follows(before, net.parent(id)):
        master, at = in_master(before, net.parent(id), centre)
        if net.parent(twin := families(net).twins.root(id)[0]) == master:
            return twin, at
    return id, centre


def _follows(before: Scene, module: int) -> bool:
    return module in families(before.net).twins.source and not is_pinned(before.net, module)
