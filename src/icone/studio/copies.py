"""Finding, for a point in a copied module, the same point in its master."""

from icone.formats.layout.masters import likenesses
from icone.network.families import families
from icone.studio.scene import Scene


def in_master(scene: Scene, module: int, at: complex) -> tuple[int, complex]:
    """A module that is no copy is its own master."""
    net, places = scene.net, scene.places
    alike, seen = net.derived_from_frame(likenesses), set()
    while module in alike and module in families(net).twins.source and module not in seen:
        seen.add(module)
        master, twins, reversal = alike[module]
        pairs = [(places[n], places[twins[n]]) for n in net.members(module) if n in twins]
        here, there = pairs[0] if pairs else (places[module], places[master])
        offset = (at - places[module].centre) * there.size.real / (here.size.real or 1)
        x = -offset.real if reversal in ("horizontal", "both") else offset.real
        y = -offset.imag if reversal in ("vertical", "both") else offset.imag
        module, at = master, places[master].centre + complex(x, y)
    return module, at
