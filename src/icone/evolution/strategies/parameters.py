"""A network's free weights and biases as a vector."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from icone.network import Network
from icone.network.freedom import freedom
from icone.network.models import Sigmoid
from icone.network.tag_table import overridden
from icone.variation import Variation
from icone.worlds import Floats

WIDEST_DEVIATION = 0.3
"""As a share of a value's range."""


class Parameters(NamedTuple):
    ids: list[int]
    values: Floats
    deviations: Floats
    """How widely each should be sampled at first."""
    low: Floats
    high: Floats
    least: Floats
    """The least magnitude, which a synapse class may set."""

    def at(self, point: Floats) -> dict[int, float]:
        """The values for any point. Space is folded at the bounds, so none piles up there."""
        width = self.high - self.low
        folded = self.high - np.abs((point - self.low) % (2 * width) - width)
        values = np.where((self.low <= point) & (point <= self.high), point, folded)
        values = np.copysign(np.maximum(np.abs(values), self.least), values)
        return dict(zip(self.ids, values.clip(self.low, self.high).tolist(), strict=True))


def parameters(net: Network, variation: Variation, deviation: float | None) -> Parameters:
    """All that mutation could change, within the limits that it would keep."""
    rows = list(_rows(net, variation, deviation))
    columns = np.array([row[1:] for row in rows], dtype=float).reshape(-1, 5).T
    return Parameters([int(row[0]) for row in rows], *columns)


def _rows(net: Network, variation: Variation, given: float | None) -> Iterator[tuple[float, ...]]:
    free = freedom(net)
    for id in (*free.weights, *free.biases):
        tags, is_weight = free.tags.get(id, {}), id in net.synapses
        if (value := net.value(id)) is None or not overridden(1, tags.get("change_probability")):
            continue
        operator = variation.change_weight if is_weight else variation.change_bias
        kind = variation.class_of(tags) if is_weight else None
        low, high = (-kind.max, kind.max) if kind else (operator.min, operator.max)
        low, high = overridden(low, tags.get("min")), overridden(high, tags.get("max"))
        if interval := free.intervals.get(id):
            low, high = (min(max(bound, interval.low), interval.high) for bound in (low, high))
        usual = _deviation(net, net.synapses[id].target if is_weight else id)
        deviation = overridden(given or usual, tags.get("change_deviation"))
        if (deviation := min(deviation, WIDEST_DEVIATION * (high - low))) > 0:
            yield id, min(max(value, low), high), deviation, low, high, kind.min if kind else 0


def _deviation(net: Network, target: int) -> float:
    """Each neuron's output then varies alike, however many inputs it has and however steep."""
    transfer = net.neurons[target].transfer if target in net.neurons else None
    # A sigmoid of steepness 2 has the shape of tanh.
    steepness = abs(transfer.steepness) / 2 if isinstance(transfer, Sigmoid) else 1
    return 1 / math.sqrt(len(net.index.incoming.get(target, ())) or 1) / max(steepness, 1)
