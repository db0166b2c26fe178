"""What constraints declare about values and existence."""

from collections.abc import Callable, Hashable, Sequence
from typing import Literal, NamedTuple

from icone.network.families import SIGN_OF
from icone.network.symmetry import Likeness, Offset

Correction = Literal["reflect", "clamp", "negate"]


class Tie(NamedTuple):
    cause: int
    copy: int
    master: int
    sign: float


class Lead(NamedTuple):
    cause: int
    copy: int
    master: int
    sign: float
    offset: Offset


class Formula(NamedTuple):
    cause: int
    target: int
    inputs: Sequence[int]
    function: Callable[..., float]
    identity: Hashable


class Limit(NamedTuple):
    cause: int
    target: int
    low: float
    high: float
    correction: Correction


class Rules:
    """Collects declarations. An id stands for a synapse's weight or a neuron's bias."""

    def __init__(self) -> None:
        self.cause = 0
        """The constraint that is declaring."""
        self.ties: list[Tie] = []
        self.leads: list[Lead] = []
        self.formulas: list[Formula] = []
        self.limits: list[Limit] = []
        self.held: dict[int, int] = {}
        self.fixed: dict[int, int] = {}

    def include(self, other: "Rules") -> None:
        """Take over all but the ties of other rules."""
        self.leads += other.leads
        self.formulas += other.formulas
        self.limits += other.limits
        self.held |= other.held
        self.fixed |= other.fixed

    def tie(self, copy: int, master: int, sign: float = 1.0) -> None:
        """`copy` always equals `master`, or with a sign of -1 its negative."""
        self.ties.append(Tie(self.cause, copy, master, sign))

    def liken(self, copy: int, master: int, likeness: Likeness, offset: Offset) -> None:
        """Relate two values as a symmetry does."""
        sign = SIGN_OF.get(likeness, 1.0)
        if likeness in ("offset", "opposite_offset"):
            self.leads.append(Lead(self.cause, copy, master, sign, offset))
        elif likeness != "structure":
            self.ties.append(Tie(self.cause, copy, master, sign))

    def compute(
        self,
        target: int,
        inputs: Sequence[int],
        function: Callable[..., float],
        identity: Hashable = None,
    ) -> None:
        """`target` is `function(*inputs)`, with 0 for an absent bias.

        Formulas with an equal `identity` and equal inputs do not compete for a value.
        """
        self.formulas.append(Formula(self.cause, target, inputs, function, identity or function))

    def limit(self, id: int, low: float, high: float, correction: Correction = "reflect") -> None:
        """The value stays within bounds."""
        self.limits.append(Limit(self.cause, id, low, high, correction))

    def fix(self, id: int) -> None:
        """The value is set by the constraint's `repair` and never mutates."""
        self.fixed.setdefault(id, self.cause)

    def hold(self, id: int) -> None:
        """The element is never removed by a mutation."""
        self.held.setdefault(id, self.cause)
