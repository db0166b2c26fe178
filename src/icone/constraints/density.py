"""Connectivity density (thesis 4.13)."""

import math
import zlib
from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from icone.constraints._selection import OnNeurons
from icone.errors import IconeError
from icone.network import Hint, Scope, may_remove
from icone.network.growth import refuse_growth
from icone.network.limits import MAX_SYNAPSES
from icone.network.masked_edits import free_member
from icone.network.visibility import visibility

ROUNDING = 1e-9
SPARE_HINTS = 100
"""So many are left even where they cannot all be met, since mutation may add neurons first."""


class Density(OnNeurons):
    """Keeps the number of synapses among the owner's neurons within bounds.

    It removes surplus synapses itself, and leaves hints so that mutation adds missing ones.
    """

    min: float = Field(default=0.0, ge=0)
    """The least density."""
    max: float | None = Field(default=None, ge=0)
    """The greatest density."""
    unit: Literal["share", "synapses"] = "share"
    """Whether the bounds are shares of the synapses that the interfaces allow, or counts."""
    per: Literal["group", "neuron"] = "group"
    """Whether they hold for all synapses together, or for the incoming ones of each neuron."""
    remove: Literal["newest", "oldest", "random"] = "newest"
    """Which surplus synapses go."""

    def attach(self, scope: Scope) -> None:
        if self.max is not None and self.min > self.max:
            raise IconeError(f"{scope.label}: min {self.min:g} is above max {self.max:g}")
        if self.unit == "share" and max(self.min, self.max or 0) > 1:
            raise IconeError(
                f'{scope.label}: a share is at most 1; for counts, use unit="synapses"'
            )

    def repair(self, scope: Scope) -> None:
        net = scope.net
        for targets in self._units(scope):
            present = self._present(scope, targets)
            surplus = len(present) - self._bounds(scope, targets)[1]
            if surplus <= 0:
                continue
            doomed = [
                id for id in self._ordered(scope, present) if may_remove(net, free_member(net, id))
            ]
            if not doomed:
                raise scope.conflict("too many of its synapses must stay", *present)
            for id in doomed[: int(surplus)]:
                scope.remove(id)

    def check(self, scope: Scope) -> None:
        for targets in self._units(scope):
            count, least = len(self._present(scope, targets)), self._bounds(scope, targets)[0]
            if count < least:
                who = scope.net.label(targets[0]) if self.per == "neuron" else "it"
                sources = list(self.neurons(scope))
                possible = max(len(sources) * len(targets), SPARE_HINTS)
                hints = [Hint(sources, targets)] * min(least - count, possible)
                reason = f"{who} has {count} synapses, not at least {least}"
                scope.violated(reason, *targets, hints=hints)

    def permits(self, scope: Scope, source: int, target: int) -> bool:
        inside = self.neurons(scope)
        if self.max is None or source not in inside or target not in inside:
            return True
        targets = [target] if self.per == "neuron" else list(inside)
        return len(self._present(scope, targets)) < self._bounds(scope, targets)[1]

    def _units(self, scope: Scope) -> Iterator[list[int]]:
        receivers = [n for n in self.neurons(scope) if scope.net.neurons[n].role != "sensor"]
        yield from ([n] for n in receivers) if self.per == "neuron" else [receivers]

    def _present(self, scope: Scope, targets: list[int]) -> list[int]:
        net, inside = scope.net, self.neurons(scope)
        return sorted(id for end in targets for n, id in net.incoming(end).items() if n in inside)

    def _bounds(self, scope: Scope, targets: list[int]) -> tuple[int, float]:
        whole = 1
        if self.unit == "share":
            rooms, inside = visibility(scope.net), self.neurons(scope)
            alike = {tuple(rooms.receives_in[end]): end for end in targets}
            seen = {k: sum(s in inside for s in rooms.sources(end)) for k, end in alike.items()}
            whole = sum(seen[tuple(rooms.receives_in[end])] for end in targets)
        if self.min * whole > MAX_SYNAPSES:
            refuse_growth(scope.net, [scope.id], synapses=MAX_SYNAPSES + 1)
        least = math.ceil(self.min * whole - ROUNDING)
        most = math.inf if self.max is None else self.max * whole + ROUNDING
        return least, max(least, int(most)) if most < math.inf else most

    def _ordered(self, scope: Scope, synapses: list[int]) -> list[int]:
        if self.remove == "random":
            # Shuffled by the network's own state, so that resolving stays a pure function.
            return sorted(
                synapses, key=lambda id: zlib.crc32(repr((id, scope.net.value(id))).encode())
            )
        return synapses[::-1] if self.remove == "newest" else synapses
