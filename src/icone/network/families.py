"""Families: the slots, neurons or modules that the mask's symmetries make exist together."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from icone.network.classes import SignedClasses
from icone.network.elements import Slot
from icone.network.genome import Genome
from icone.network.symmetry import Likeness, Symmetry

SIGN_OF: dict[Likeness, float] = {"opposite": -1.0, "opposite_offset": -1.0}


class Bond(NamedTuple):
    constraint: int
    copy: Slot
    master: Slot
    likeness: Likeness


class Family(NamedTuple):
    head: Slot
    """The slot that decides whether the family's synapses exist."""
    signs: dict[Slot, float]
    """Every slot, with the sign of a new synapse there relative to the head's."""
    bonds: list[Bond]
    """In the order in which their constraints were declared."""
    consistent: bool = True
    """False if the bonds would make a weight its own negative."""
    alike: Mapping[Slot, Slot] = {}
    """Copy → the one slot from which it takes its model and tags."""
    equals: Sequence[tuple[int, int, float, int]] = ()
    """If all weights simply equal the head's: each copy's source, target, sign and constraint."""


class Families:
    """Answers for one frame of neurons, modules and constraints; families are found on demand."""

    def __init__(self, net: Genome) -> None:
        self.symmetries: dict[int, Symmetry] = {}
        self.twins = SignedClasses[int]()
        self._at: dict[int, list[int]] = {}
        self._found: dict[Slot, Family] = {}
        for id, attachment in net.constraints.items():
            if symmetry := attachment.constraint.symmetry(net, attachment.owner):
                self.symmetries[id] = symmetry
                for neuron in dict.fromkeys(symmetry.neurons):
                    self._at.setdefault(neuron, []).append(id)
                for copy, master in symmetry.twins.items():
                    if net.get(copy) and net.get(master):
                        self.twins.join(copy, master, 1.0, id)

    def kin(self, id: int) -> list[int]:
        """A neuron or module with all of its twins, the free one first."""
        head = self.twins.root(id)[0]
        return [head, *self.twins.members.get(head, ())]

    def is_free(self, net: Genome, id: int) -> bool:
        """Whether an element is no copy."""
        if (synapse := net.synapses.get(id)) is None:
            return id not in self.twins.source
        return self.of(net, synapse[1:3]).head == synapse[1:3]

    def kin_of(self, net: Genome, id: int) -> list[int]:
        """The same for any element, synapses included."""
        if (synapse := net.synapses.get(id)) is None:
            return self.kin(id)
        found = (net.between(*slot) for slot in self.of(net, synapse[1:3]).signs)
        return [member for member in found if member is not None]

    def of(self, net: Genome, slot: Slot) -> Family:
        family = self._found.get(slot)
        if family is None:
            if slot[1] in net.synapses:
                return self._of_higher_order(net, slot)
            family = _family(slot, self._bonds_around(slot))
            self._found.update(dict.fromkeys(family.signs, family))
        return family

    def _bonds_around(self, start: Slot) -> list[Bond]:
        bonds, queue, seen = [], [start], {start}
        for slot in queue:
            at_source, at_target = self._at.get(slot[0], []), self._at.get(slot[1], [])
            for id in at_source if at_source == at_target else {*at_source, *at_target}:
                symmetry = self.symmetries[id]
                related = list(symmetry.copies(*slot))
                if original := symmetry.original(*slot):
                    bonds.append(Bond(id, slot, *original))
                    related.append(original[0])
                for other in related:
                    if other not in seen:
                        seen.add(other)
                        queue.append(other)
        return sorted(bonds)

    def _of_higher_order(self, net: Genome, slot: Slot) -> Family:
        """It is copied wherever both the synapse it sits on and its source are."""
        bonds, queue = [], [slot]
        for source, target in queue:
            carrier = net.synapses[target]
            here, end = (carrier.source, carrier.target), net.receiver(target)
            for id, copy, master, _ in self.of(net, here).bonds:
                other = net.between(*(master if copy == here else copy))
                if here not in (copy, master) or other is None:
                    continue
                symmetry = self.symmetries[id]
                if copy == here and (original := symmetry.original(source, end)):
                    related = [(original[0][0], other)]
                    bonds.append(Bond(id, (source, target), related[0], original[1]))
                else:
                    images = symmetry.copies(source, end) if master == here else ()
                    related = [(s, other) for s, t in images if t == net.receiver(other)]
                queue += [found for found in related if found not in queue]
        return _family(slot, sorted(bonds))


def families(net: Genome) -> Families:
    return net.derived_from_frame(Families)


def _family(slot: Slot, bonds: list[Bond]) -> Family:
    if not bonds:
        return Family(slot, {slot: 1.0}, bonds)
    classes, consistent = SignedClasses[Slot](), True
    for cause, copy, master, likeness in bonds:
        agrees = classes.join(copy, master, SIGN_OF.get(likeness, 1.0), cause)
        consistent &= agrees or likeness not in ("same", "opposite")
    likenesses, alike = {bond.likeness for bond in bonds}, classes
    if "structure" in likenesses:
        alike = SignedClasses[Slot]()
        for bond in (bond for bond in bonds if bond.likeness != "structure"):
            alike.join(bond.copy, bond.master, 1.0, 0)
    head = classes.root(slot)[0]
    signs = {member: classes.source[member][1] for member in classes.members.get(head, ())}
    masters = {copy: master for copy, (master, _) in alike.source.items()}
    equals = []
    if consistent and likenesses <= {"same", "opposite"}:
        equals = [(*copy, sign, classes.cause[copy]) for copy, sign in signs.items()]
    return Family(head, {head: 1.0} | signs, bonds, consistent, masters, equals)
