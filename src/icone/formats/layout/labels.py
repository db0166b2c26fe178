"""The names in a drawing, and the room that they take."""

from icone.network.genome import Genome
from icone.network.naming import local_name

LONGEST_NAME = 32


def short_name(net: Genome, id: int) -> str:
    """A neuron's or module's name without what its module's name says already."""
    name = net.label(id)
    if parent := net.parent(id):
        around = net.modules[parent].name
        local = local_name(net, id, parent) if name.startswith(around) else name.rpartition("/")[2]
        name = local or name
    return name if len(name) <= LONGEST_NAME else f"…{name[1 - LONGEST_NAME :]}"


def text_width(text: str, size: float = 12) -> float:
    """A generous estimate, since the viewer chooses the font."""
    return 0.6 * size * len(text)
