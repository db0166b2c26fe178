"""The names in a drawing, and the room that they take."""

from icone.network.genome import Genome
from icone.network.naming import local_name

LONGEST_NAME = 32


def short_name(net: Genome, id: int) -> str:
    """A neuron's or module's name without what its module's name says already."""
    parent = net.parent(id)
    name = (local_name(net, id, parent) if parent else "") or net.label(id)
    return name if len(name) <= LONGEST_NAME else f"…{name[1 - LONGEST_NAME :]}"


def text_width(text: str, size: float = 12) -> float:
    """A generous estimate, since the viewer chooses the font."""
    return 0.6 * size * len(text)
