"""What a constraint sees of its network, and the edits with which it repairs it."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, Literal

from icone.network import masked_edits
from icone.network.conflict import Hint, MaskConflict, conflict
from icone.network.genome import Edits, Genome

Direction = Literal["internal", "incoming", "outgoing"]
_EVERYTHING = Edits(everything=True)


class Scope:
    """One constraint's view of a network.

    Its edits respect the rest of the mask: one that aims at a copy is made at the master.
    """

    def __init__(self, net: Genome, id: int, edits: Edits | None = None) -> None:
        self.net = net
        self.id = id
        self.owner = net.constraints[id].owner
        self.edits = edits or _EVERYTHING
        """In `repair`, what has been touched since the network last obeyed."""
        self.violations: list[tuple[str, tuple[int, ...]]] = []
        self.hints: list[Hint] = []

    @property
    def neurons(self) -> Collection[int]:
        """The owner's neurons, with those of its submodules."""
        return self.members(self.owner)

    def members(self, container: int, *, nested: bool = True) -> Collection[int]:
        """The neurons of any group or module: ordered, and quick to search."""
        known = self.net.derived_from_frame(_memberships)
        if (container, nested) not in known:
            known[container, nested] = dict.fromkeys(self.net.members(container, nested=nested))
        return known[container, nested]

    def synapses(
        self,
        directions: Sequence[Direction] = ("internal",),
        neurons: Collection[int] | None = None,
        partners: Collection[int] | None = None,
    ) -> list[int]:
        """The synapses among, into or out of `neurons`, by default the owner's.

        `partners` limits the far end of those that come in or go out.
        """
        net, inside, found = self.net, self.neurons if neurons is None else neurons, []
        ends = list(inside)
        for end in ends:
            for source, id in net.incoming(end).items():
                ends.append(id)  # A higher-order synapse may end on it.
                if source in inside:
                    found += [id] * ("internal" in directions)
                elif "incoming" in directions and (partners is None or source in partners):
                    found.append(id)
        for neuron in inside if "outgoing" in directions else ():
            for target, id in net.outgoing(neuron).items():
                end = net.receiver(target)
                if end not in inside and (partners is None or end in partners):
                    found.append(id)
        return sorted(found)

    def connect(self, source: int, target: int, weight: float) -> None:
        """Add a synapse, unless it is there."""
        if self.net.between(source, target) is None:
            masked_edits.connect(self.net, source, target, weight)

    def add_neuron(self) -> int:
        """Add a neuron to the owner."""
        return masked_edits.add_neurons(self.net, self.owner, 1)[0]

    def remove(self, id: int) -> None:
        masked_edits.remove(self.net, id)

    def set_value(self, id: int, value: float | None) -> None:
        """Set a weight or bias, and so all that are tied to it."""
        masked_edits.set_value(self.net, id, value)

    def update(self, **fields: Any) -> None:
        """Store new values in the constraint's own fields."""
        constraint = self.net.constraints[self.id].constraint
        self.net.edit(self.id, constraint=constraint.model_copy(update=fields))

    def violated(self, reason: str, *elements: int, hints: Iterable[Hint] = ()) -> None:
        """Report, in `check`, that the network does not obey."""
        self.violations.append((reason, elements))
        self.hints += hints

    def conflict(self, reason: str, *elements: int) -> MaskConflict:
        """The error to raise where no repair is possible."""
        return conflict(self.net, [self.id], reason, *elements)

    @cached_property
    def label(self) -> str:
        return self.net.label(self.id)


def _memberships(net: Genome) -> dict[tuple[int, bool], dict[int, None]]:
    return {}
