"""Putting neurons into modules and taking them out, without their moving on the canvas."""

from collections.abc import Sequence

from icone.errors import IconeError
from icone.network import Network
from icone.network.limits import MAX_NESTING
from icone.studio.placing import children, is_pinned, outermost, pin, point, put, unpin
from icone.studio.scene import Scene

MARGIN = 50 + 60j
PORT_PITCH = 70.0


def free_name(net: Network, stem: str) -> str:
    """The name, or if it is taken, the name with the first free number."""
    name, number = stem, 1
    while name in net.index.named:
        name = f"{stem.rstrip('0123456789')}{(number := number + 1)}"
    return name


def by_prefix(net: Network, ids: Sequence[int]) -> dict[str, list[int]]:
    """Members by the next part of their path: `leg0/hip` and `leg0/knee` belong to `leg0`."""
    parts: dict[str, list[int]] = {}
    for id in outermost(net, ids):
        name, around = net.label(id), f"{net.label(net.parent(id))}/"
        # The first letter may be a slash, as in NERD's names.
        end = name.find("/", len(around) if name.startswith(around) else 1)
        if end > 0:
            parts.setdefault(name[:end], []).append(id)
    return parts


def enclose(
    net: Network, before: Scene, name: str, ids: Sequence[int], inputs: int, outputs: int
) -> int:
    """A new module around these members."""
    members = outermost(net, ids)
    if len(homes := set(map(net.parent, members))) > 1:
        unpin(net, members)
    elif members and is_pinned(net, home := homes.pop()):
        pin(net, before, home)
        module = net.add_module(name, members, inputs=inputs, outputs=outputs)
        _draw_around(net, before, module, members)
        return module
    return net.add_module(name, members, inputs=inputs, outputs=outputs)


def dissolve(net: Network, before: Scene, module: int) -> list[int]:
    """Remove a module and keep its members."""
    members, home = children(net, module), net.parent(module)
    if pinned := is_pinned(net, home):
        pin(net, before, home)
    for id in members:
        net.move(id, home)
        net.edit(id, position=None)
    net.delete(module)
    if pinned:
        put(net, before, {id: before.places[id].centre for id in members})
    return members


def move_into(net: Network, ids: Sequence[int], module: int) -> None:
    around = [module, *net.ancestors(module)]
    for id in ids:
        if id in around:
            raise IconeError(f"the module {net.label(id)} cannot go into itself")
        net.move(id, module)
    if any(len(net.ancestors(id)) > MAX_NESTING for id in net.modules):
        raise IconeError(f"modules nest at most {MAX_NESTING} deep")


def _draw_around(net: Network, before: Scene, module: int, members: Sequence[int]) -> None:
    places = [before.places[id] for id in members]
    ends = [end for place in places for end in (place.corner, place.corner + place.size)]
    xs, ys = [end.real for end in ends], [end.imag for end in ends]
    frame = before.places.get(net.parent(module))
    origin, scale = (frame.corner, frame.scale) if frame else (0j, 1.0)
    corner = (complex(min(xs), min(ys)) - origin) / scale - MARGIN
    size = complex(max(xs) - min(xs), max(ys) - min(ys)) / scale + 2 * MARGIN
    ports = [id for id in net.modules[module].neurons if id not in before.places]
    rows = [[id for id in ports if bool(net.neurons[id].output_depth) == low] for low in (0, 1)]
    size = complex(max(size.real, PORT_PITCH * (1 + max(map(len, rows)))), size.imag)
    for id in members:
        old = (net.neurons.get(id) or net.modules[id]).position or (0, 0)
        net.edit(id, position=point(complex(*old) - corner))
    for y, row in zip((0, size.imag), rows, strict=True):
        for rank, id in enumerate(row, 1):
            net.edit(id, position=point(complex(size.real * rank / (len(row) + 1), y)))
    net.edit(module, position=point(corner), size=point(size))
