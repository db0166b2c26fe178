"""Passing on what a network learnt in its trials (thesis 6.7)."""

import math
from collections.abc import Iterable, Mapping
from statistics import fmean

from icone.network import MaskConflict, Network, resolve
from icone.network.freedom import freedom


def acquired(net: Network, learnt: Iterable[Mapping[int, float]], share: float) -> dict[int, float]:
    """New free weights, moved by `share` towards their mean over all trials and copies."""
    free = freedom(net)
    found: dict[int, list[float]] = {}
    for trial in learnt:
        for id, weight in trial.items():
            head, sign = free.classes.root(id)
            if free.is_free(head) and math.isfinite(weight):
                found.setdefault(head, []).append(sign * weight)
    return {
        id: (1 - share) * (net.value(id) or 0) + share * fmean(found[id]) for id in sorted(found)
    }


def heir(net: Network, weights: Mapping[int, float]) -> Network:
    """The network with its acquired weights, or as it is if the mask refuses them."""
    if not weights:
        return net
    taught = net.copy()
    for id, weight in weights.items():
        taught.set_value(id, weight)
    try:
        resolve(taught)
    except MaskConflict:
        return net
    return taught
