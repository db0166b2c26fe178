"""Which module each copy is drawn like."""

from collections.abc import Mapping
from typing import NamedTuple

from icone.constraints import Mirror
from icone.network.families import families
from icone.network.genome import Genome


class Likeness(NamedTuple):
    master: int
    twins: Mapping[int, int]
    reversal: str


def likenesses(net: Genome) -> dict[int, Likeness]:
    """For each module that is a copy, the module that it is drawn like."""
    found: dict[int, Likeness] = {}
    for id, symmetry in families(net).symmetries.items():
        constraint = net.constraints[id].constraint
        reversal = constraint.layout if isinstance(constraint, Mirror) else ""
        for copy, master in symmetry.twins.items():
            if copy in net.modules and master in net.modules:
                found.setdefault(copy, Likeness(master, symmetry.twins, reversal))
    return found
