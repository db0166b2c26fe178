"""What a neuron stands for, in the terms in which two parts of a body are compared."""

from dataclasses import dataclass
from typing import NamedTuple

from numpy.typing import ArrayLike

JOINT_POSITION = "joint position"


class Axis(NamedTuple):
    """A direction along which a quantity is measured, in world axes and in the rest pose."""

    vector: ArrayLike
    axial: bool = False
    """True for a turn or torque about the vector, False for a motion or force along it."""
    turns: bool = True
    """True if it is fixed to the body, False if it is fixed in the world."""


@dataclass(frozen=True, eq=False)
class Quantity:
    """The physical meaning of one sensor or motor neuron."""

    name: str
    """The neuron's."""
    kind: str | None
    """Any label, such as "contact force". Only equal kinds correspond, and None to nothing."""
    body: int = 0
    """The id of the body that it belongs to. 0 is for the robot as a whole."""
    axes: tuple[Axis, ...] = ()
    """None for a scalar, one for a component of a vector, two for an entry of a matrix."""
    low: float = -1.0
    high: float = 1.0
    """The values for which the neuron has -1 and 1. A position counts from its value at rest."""
    place: ArrayLike | None = None
    """Where it is, in the world and at rest. It tells apart several of a kind on one body."""
