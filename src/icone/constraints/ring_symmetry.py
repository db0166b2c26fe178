"""Connection symmetry around a ring, or along a row, of modules."""

from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import Field

from icone.constraints._likeness import CopiesWeights
from icone.errors import IconeError
from icone.network import Scope
from icone.network.constraint import Counterparts, bound
from icone.network.elements import Slot
from icone.network.families import families
from icone.network.genome import Genome
from icone.network.naming import pair_by_name
from icone.network.symmetry import Likeness, Symmetry


class RingSymmetry(CopiesWeights):
    """A synapse between two of the owner's modules repeats all around the ring.

    The originals are the synapses that end in the first module, or in the first `period`.
    """

    depends_on = "synapses"

    weights: Literal["same", "any_sign", "offset", "structure"] = "same"
    """How the weight of a copy relates to its original's."""
    reach: int | None = Field(default=None, ge=0)
    """The greatest distance between two linked modules; neighbours have 1. None is any."""
    min_reach: int = Field(default=1, ge=1)
    """The least such distance."""
    period: int = Field(default=1, ge=1)
    """After how many modules the pattern repeats."""
    direction: Literal["both", "forward", "backward"] = "both"
    """Whether synapses may run to later modules, to earlier ones, or to both."""
    closed: bool = True
    """Whether the last module is next to the first."""
    pairs: Counterparts = ()
    """Each neuron and its counterpart in the first period, where names do not pair them."""

    def attach(self, scope: Scope) -> None:
        net, count = scope.net, len(scope.net.container(scope.owner).modules)
        if count < 2 or count % self.period:
            need = f"a list of two or more modules, a multiple of the period {self.period}"
            raise IconeError(f"{scope.label} needs {need}, not {count}")
        self._extend_pairs(scope)
        # Synapses that are there already become the pattern, wherever in the ring they lie.
        ring = _ring(scope)
        for id in scope.synapses():
            synapse = net.synapses[id]
            if (found := ring.original(*synapse[1:3])) and net.between(*found[0]) is None:
                net.new_synapse(*found[0], synapse.weight, model=synapse.model)

    def repair(self, scope: Scope) -> None:
        net, slots = scope.net, list(scope.edits.slots)
        if scope.edits.frame or scope.edits.everything:
            if self._extend_pairs(scope):
                return
            slots = [synapse[1:3] for synapse in net.synapses.values()]
        ring = _ring(scope)
        for slot in [slot for slot in slots if not ring.allows(*slot)]:
            if (id := net.between(*slot)) is not None:
                scope.remove(id)

    def permits(self, scope: Scope, source: int, target: int) -> bool:
        return _ring(scope).allows(source, target)

    def narrow(self, scope: Scope, sources: list[int], target: int) -> list[int]:
        ring = _ring(scope)
        if (end := ring.place.get(target)) is None:
            return sources
        near, place = ring.places_feeding(end), ring.place
        return [source for source in sources if place.get(source, end) in near]

    def symmetry(self, net: Genome, owner: int) -> Symmetry:
        return _Ring(net, owner, self)

    def _extend_pairs(self, scope: Scope) -> bool:
        net, modules = scope.net, scope.net.container(scope.owner).modules
        known = dict(self.pairs)
        pairs: dict[int, int] = {}
        for place, module in list(enumerate(modules))[self.period :]:
            first = modules[place % self.period]
            copies, masters = scope.members(module), scope.members(first)
            own = {copy: bound(known[copy]) for copy in copies if known.get(copy) in masters}
            if len(own) < min(len(copies), len(masters)):
                alone = [c for c in copies if c not in own], set(masters).difference(own.values())
                own |= pair_by_name(net, alone[0], sorted(alone[1]), (module, first))
            pairs |= own
        if pairs != known:
            scope.update(pairs=tuple(pairs.items()))
        return pairs != known


class _Ring:
    twins: Mapping[int, int] = {}

    def __init__(self, net: Genome, owner: int, rule: RingSymmetry) -> None:
        modules = net.container(owner).modules
        self.rule, self.offset, self.size = rule, rule.offset, len(modules)
        self.repeats = self.size // rule.period
        self.place = {n: place for place, m in enumerate(modules) for n in net.members(m)}
        self.neurons = self.place
        rows = {n: {0: n} for n, place in self.place.items() if place < rule.period}
        for copy, master in rule.pairs:
            if copy in self.place and master in rows:
                rows[master][self.place[copy] // rule.period] = copy
        self.row = {
            n: row for row in rows.values() if len(row) == self.repeats for n in row.values()
        }
        """Neuron → its counterpart in each repeat, if it has one in all."""
        self._feeding: dict[int, set[int]] = {}

    def allows(self, source: int, target: int) -> bool:
        start, end = self.place.get(source), self.place.get(target)
        if start is None or end is None or start == end:
            return True
        return self._reaches(start, end) and source in self.row and target in self.row

    def places_feeding(self, end: int) -> set[int]:
        if end not in self._feeding:
            self._feeding[end] = {end, *(s for s in range(self.size) if self._reaches(s, end))}
        return self._feeding[end]

    def _reaches(self, start: int, end: int) -> bool:
        rule = self.rule
        steps = {"forward": end - start, "backward": start - end}
        if rule.closed:
            steps = {way: count % self.size for way, count in steps.items()}
        fitting = [n for way, n in steps.items() if n > 0 and rule.direction in (way, "both")]
        reach = self.size if rule.reach is None else rule.reach
        return bool(fitting) and rule.min_reach <= min(fitting) <= reach

    def original(self, source: int, target: int) -> tuple[Slot, Likeness] | None:
        shift = self._shift(source, target)
        return (self._shifted(source, target, -shift), self.rule.weights) if shift else None

    def copies(self, source: int, target: int) -> Iterable[Slot]:
        if self._shift(source, target) != 0:
            return ()
        last = 0 if self.rule.closed else max(self._repeat(source), self._repeat(target))
        return [self._shifted(source, target, shift) for shift in range(1, self.repeats - last)]

    def _repeat(self, neuron: int) -> int:
        return self.place[neuron] // self.rule.period

    def _shift(self, source: int, target: int) -> int | None:
        """By how many repeats a slot lies after its original. None if it joins no two modules."""
        if source not in self.row or target not in self.row:
            return None
        if self.place[source] == self.place[target]:
            return None
        ends = [target] if self.rule.closed else [source, target]
        return min(map(self._repeat, ends))

    def _shifted(self, source: int, target: int, shift: int) -> Slot:
        start, end = ((self._repeat(n) + shift) % self.repeats for n in (source, target))
        return self.row[source][start], self.row[target][end]


def _ring(scope: Scope) -> _Ring:
    ring = families(scope.net).symmetries[scope.id]
    assert isinstance(ring, _Ring)
    return ring
