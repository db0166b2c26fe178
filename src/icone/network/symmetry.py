"""How a constraint says that some neurons and synapses are copies of others."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, Protocol

from icone.network.elements import Slot

Likeness = Literal["same", "opposite", "any_sign", "offset", "opposite_offset", "structure"]
"""How a copy's weight or bias relates to its master's.

`any_sign` ties the magnitude. `offset` lets the copy mutate, and shifts it with each change of
the master. `structure` starts the copy at the master's value and then leaves it free.
"""


class Offset(NamedTuple):
    """How far a copy may stray: by `amount`, plus `share` of its master's magnitude."""

    amount: float = float("inf")
    share: float = 0.0

    def around(self, master: float) -> float:
        return self.amount + self.share * abs(master)


class Symmetry(Protocol):
    """A correspondence of synapse slots, and optionally of neurons and modules."""

    @property
    def neurons(self) -> Iterable[int]:
        """At least one end of each slot for which `original` or `copies` finds something."""

    @property
    def twins(self) -> Mapping[int, int]:
        """Copy → master, for the neurons and modules that exist only as copies."""

    @property
    def offset(self) -> Offset: ...

    def original(self, source: int, target: int) -> tuple[Slot, Likeness] | None:
        """The slot of which this one is a copy."""

    def copies(self, source: int, target: int) -> Iterable[Slot]:
        """The slots that are copies of this one."""


class Pairing:
    """The symmetry that pairs of neurons give, with a likeness for each direction.

    Synapses in a direction whose likeness is None are left alone. `outsiders` gives some unpaired
    neurons a likeness of their own, in place of `incoming` and `outgoing`.
    """

    def __init__(
        self,
        pairs: Mapping[int, int],
        *,
        internal: Likeness | None = "same",
        incoming: Likeness | None = None,
        outgoing: Likeness | None = None,
        mutual: Likeness | None = None,
        outsiders: Mapping[int, Likeness] = {},
        offset: Offset = Offset(),  # noqa: B008
        owns_copies: bool = False,
    ) -> None:
        self.master_of = pairs
        self.copy_of = {master: copy for copy, master in pairs.items()}
        self.internal, self.incoming, self.outgoing = internal, incoming, outgoing
        self.mutual, self.outsiders = mutual, outsiders
        self.offset = offset
        self.twins = pairs if owns_copies else {}
        self.neurons = [*pairs, *self.copy_of]

    def original(self, source: int, target: int) -> tuple[Slot, Likeness] | None:
        master_of, copy_of = self.master_of, self.copy_of
        if target in master_of:
            if source in master_of:
                slot, likeness = (master_of[source], master_of[target]), self.internal
            elif source in copy_of:
                slot, likeness = (copy_of[source], master_of[target]), self.mutual
            else:
                slot = source, master_of[target]
                likeness = self.outsiders.get(source, self.incoming)
        elif source in master_of and target not in copy_of:
            slot, likeness = (master_of[source], target), self.outsiders.get(target, self.outgoing)
        else:
            return None
        return (slot, likeness) if likeness else None

    def copies(self, source: int, target: int) -> Iterable[Slot]:
        copy_of, master_of = self.copy_of, self.master_of
        if source not in copy_of and target not in copy_of:
            return ()
        # Where the sides overlap, a slot can have a copy in more than one direction.
        end, found = copy_of.get(target, target), []
        for start in {copy_of.get(source, source), master_of.get(source, source), source}:
            if (original := self.original(start, end)) and original[0] == (source, target):
                found.append((start, end))
        return found
