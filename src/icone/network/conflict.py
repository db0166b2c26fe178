"""What the resolver raises when a network cannot obey its mask."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from icone.errors import IconeError, listing
from icone.network.genome import Genome


class Hint(NamedTuple):
    """A mutation that would help to meet a violated constraint."""

    sources: Sequence[int] = ()
    targets: Sequence[int] = ()
    """Add a synapse from one of `sources` to one of `targets`."""
    path: bool = False
    """A path will do: add what it lacks."""
    length: tuple[int, int | None] = (0, None)
    crossings: tuple[int, int | None] = (0, None)
    """The bounds on that path's synapses, and on those of them that cross a module border."""
    remove: Sequence[int] = ()
    """Remove one of these synapses."""


class MaskConflict(IconeError):
    """The network cannot be made to obey its mask."""

    def __init__(
        self, message: str, constraints: Sequence[str] = (), elements: Sequence[int] = ()
    ) -> None:
        super().__init__(message)
        self.constraints = tuple(constraints)
        """The names of the constraints involved."""
        self.elements = tuple(elements)
        """The ids of the elements involved."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.args, self.__dict__


class MaskViolation(MaskConflict):
    """A passive constraint is not met. Further mutations may still meet it."""

    hints: tuple[Hint, ...] = ()


def conflict(net: Genome, causes: Iterable[int], reason: str, *elements: int) -> MaskConflict:
    """A conflict between `causes`: constraints, or elements whose tags act as one."""
    names = [
        net.label(id) if id in net.constraints else f"the tags of {net.label(id)}"
        for id in dict.fromkeys(causes)
    ]
    who = " and ".join(names) if len(names) == 2 else listing(names)
    return MaskConflict(f"{who}: {reason}", names, elements)
