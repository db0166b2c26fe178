"""Resolving a network for the editor, which must also show and mend one that breaks its mask."""

from typing import NamedTuple

from icone.errors import IconeError
from icone.network import MaskViolation, Network, resolve


class Checked(NamedTuple):
    net: Network
    problem: IconeError | None = None

    @property
    def is_broken(self) -> bool:
        """The mask cannot be applied. A passive constraint that is unmet does not count."""
        return not isinstance(self.problem, MaskViolation | None)


def checked(net: Network) -> Checked:
    resolved = net.copy()
    try:
        resolve(resolved)
    except MaskViolation as unmet:
        return Checked(resolved, unmet)
    except IconeError as conflict:
        return Checked(net, conflict)
    return Checked(resolved)


def involved(net: Network, error: Exception) -> list[int]:
    """The elements and constraints that a conflict names."""
    names = getattr(error, "constraints", ())
    constraints = [id for id in net.constraints if net.label(id) in names] if names else []
    return [*getattr(error, "elements", ()), *constraints]
