"""The names in a drawing, and the room that they take."""

from collections import Counter

from icone.network.genome import Genome
from icone.network.naming import local_name

LONGEST_NAME = 32


def short_name(net: Genome, id: int) -> str:
    """A neuron's or module's name without what its module's name says already."""
    name = net.label(id)
    if parent := net.parent(id):
        around = net.modules[parent].name
        if name.startswith(around):
            name = local_name(net, id, parent) or name
        else:
            alike = net.derived_from_frame(_endings)[parent, name.rpartition("/")[2]]
            name = "/".join(name.split("/")[-2 if alike > 1 else -1 :]) or name
    return name if len(name) <= LONGEST_NAME else f"…{name[1 - LONGEST_NAME :]}"


def _endings(net: Genome) -> Counter[tuple[int, str]]:
    """How many names in each module have each last part."""
    members = net.index.parent.items()
    return Counter((parent, net.label(id).rpartition("/")[2]) for id, parent in members)


def text_width(text: str, size: float = 12) -> float:
    """A generous estimate, since the viewer chooses the font."""
    return 0.6 * size * len(text)
