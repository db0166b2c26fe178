"""A constant sum of weights (thesis 9.4.1)."""

import math
from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import Field

from icone.constraints._selection import OnSynapses
from icone.network import Scope
from icone.network.freedom import freedom
from icone.network.genome import Genome
from icone.network.models import Dynamic, Floats, in_c

TOLERANCE = 1e-10


class WeightSum(OnSynapses):
    """The magnitudes of the weights add up to `total`, so one grows only as others shrink."""

    depends_on = "values"

    total: float = Field(gt=0, kw_only=False)
    """The sum, wherever there is a synapse."""
    per: Literal["group", "neuron"] = "group"
    """Whether there is one sum, or one for the synapses into each neuron."""
    while_running: bool = False
    """Also restore the sum after each step of the controller, which keeps learning in bounds."""

    def repair(self, scope: Scope) -> None:
        net, free = scope.net, freedom(scope.net)
        for synapses in self._sums(scope):
            # Judged by free members, whose copies are brought in line only after this repair.
            heads = [free.classes.root(id)[0] for id in synapses]
            excess = sum(abs(net.value(head) or 0) for head in heads) - self.total
            if abs(excess) <= TOLERANCE * self.total:
                continue
            movable = [head for head in heads if self._can_move(net, head, grow=excess < 0)]
            present = sum(abs(net.value(head) or 0) for head in movable)
            if not movable or present < excess:
                raise scope.conflict(f"its free weights cannot make the sum {self.total:g}", *heads)
            for head in dict.fromkeys(movable):
                value = net.value(head) or 0.0
                value = value * (1 - excess / present) if present else -excess / len(movable)
                low, high, *_ = free.intervals.get(head, (-math.inf, math.inf))
                net.set_value(head, min(max(value, low), high))

    def dynamics(self, net: Genome, owner: int) -> Iterable[Dynamic]:
        if not self.while_running:
            return ()
        id = next(a.id for a in net.constraints.values() if a[1:3] == (owner, self))
        return [Dynamic(_rescale, ids, (), (self.total,)) for ids in self._sums(Scope(net, id))]

    def _sums(self, scope: Scope) -> Iterator[list[int]]:
        sums: dict[int, list[int]] = {}
        for id in self.synapses(scope):
            target = scope.net.synapses[id].target
            sums.setdefault(target if self.per == "neuron" else 0, []).append(id)
        yield from sums.values()

    def _can_move(self, net: Genome, head: int, *, grow: bool) -> bool:
        free, value = freedom(net), net.value(head) or 0.0
        low, high, *_ = free.intervals.get(head, (-math.inf, math.inf))
        return free.is_free(head) and value != (high if grow == (value >= 0) else low)


@in_c(
    """
    number present = 0;
    for (int32_t k = 0; k < len(weights); k++) present += fabs(weights[k]);
    if (present > 0)
        for (int32_t k = 0; k < len(weights); k++) weights[k] *= parameters[0] / present;
    """
)
def _rescale(weights: Floats, outputs: Floats, parameters: Floats) -> None:
    present = 0.0
    for weight in weights:
        present += abs(weight)
    if present > 0:
        for place in range(len(weights)):
            weights[place] *= parameters[0] / present
