"""Connecting two groups with a pattern (thesis 4.10)."""

from collections.abc import Collection, Iterator
from itertools import chain
from typing import Literal

from pydantic import Field

from icone.errors import IconeError
from icone.network import Constraint, GroupRef, Rules, Scope
from icone.network.constraint import bound
from icone.network.elements import Slot
from icone.network.growth import refuse_growth
from icone.network.visibility import visibility


class ConnectGroups(Constraint):
    """The synapses between the owner and the target follow a pattern, through their interfaces."""

    depends_on = "synapses"
    local = True

    target: GroupRef = Field(kw_only=False)
    """The module or group that the owner feeds."""
    pattern: Literal["full", "one_to_one", "single", "any"] = "full"
    """`full` and `one_to_one` are built and kept. `single` lets at most one synapse evolve from
    and to each neuron, and `any` lets all."""
    bidirectional: bool = False
    """Whether the target feeds the owner in the same way. Otherwise it never does."""
    weight: float = 0.5
    """The weight with which a built synapse starts."""

    def attach(self, scope: Scope) -> None:
        if not set(scope.neurons).isdisjoint(scope.members(bound(self.target))):
            raise IconeError(f"{scope.label}: the owner and the target share neurons")

    def repair(self, scope: Scope) -> None:
        built = self._built(scope)
        for sources, targets, is_open in self._ways(scope):
            kept: list[Slot] = []
            for id in scope.synapses(["outgoing"], sources, targets):
                if (synapse := scope.net.synapses.get(id)) is None:
                    continue
                slot = synapse.source, scope.net.receiver(synapse.target)
                if slot in built or (is_open and self._may_join(slot, kept)):
                    kept.append(slot)
                else:
                    scope.remove(id)
        for source, target in built:
            scope.connect(source, target, self.weight)

    def declare(self, scope: Scope, rules: Rules) -> None:
        for slot in self._built(scope):
            if (id := scope.net.between(*slot)) is not None:
                rules.hold(id)

    def permits(self, scope: Scope, source: int, target: int) -> bool:
        net = scope.net
        for sources, targets, is_open in self._ways(scope):
            if source in sources and target in targets:
                ids = scope.synapses(["outgoing"], sources, targets)
                present = [net.synapses[id][1:3] for id in ids]
                return is_open and self._may_join((source, target), present)
        return True

    def _ways(self, scope: Scope) -> Iterator[tuple[Collection[int], Collection[int], bool]]:
        other = scope.members(bound(self.target))
        yield scope.neurons, other, True
        yield other, scope.neurons, self.bidirectional

    def _may_join(self, slot: Slot, present: list[Slot]) -> bool:
        if self.pattern == "single":
            return all(source != slot[0] and target != slot[1] for source, target in present)
        return self.pattern == "any"

    def _built(self, scope: Scope) -> dict[Slot, None]:
        slots: list[Slot] = []
        for sources, targets, is_open in self._ways(scope):
            if not is_open or self.pattern not in ("full", "one_to_one"):
                continue
            seen = _seen_from(scope, sources, targets)
            if self.pattern == "one_to_one":
                distinct = {id(ends): ends for ends in seen.values()}.values()
                pairs = zip(seen, dict.fromkeys(chain(*distinct)), strict=False)
                slots += [(source, target) for source, target in pairs if target in seen[source]]
                continue
            present = sum(len(scope.net.outgoing(source)) for source in seen)
            refuse_growth(scope.net, [scope.id], synapses=sum(map(len, seen.values())) - present)
            slots += [(source, target) for source, ends in seen.items() for target in ends]
        return dict.fromkeys(slots)


def _seen_from(
    scope: Scope, sources: Collection[int], targets: Collection[int]
) -> dict[int, Collection[int]]:
    """Each source that sees a target → those targets. Sources in the same rooms share them."""
    rooms = visibility(scope.net)
    by_rooms: dict[tuple[int, ...], Collection[int]] = {}
    seen = {}
    for source in sources:
        if (key := tuple(rooms.sends_in[source])) not in by_rooms:
            by_rooms[key] = {t: None for t in targets if rooms.shared_room(source, t) is not None}
        seen[source] = by_rooms[key]
    return {source: ends for source, ends in seen.items() if ends}
