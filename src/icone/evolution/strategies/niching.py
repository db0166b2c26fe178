"""Selection that keeps several kinds of network alive."""

from collections.abc import Sequence

import numpy as np
from pydantic import Field

from icone.evolution.strategies.base import Cohort, Order, Strategy, ranking, tournaments
from icone.network import Network
from icone.network.freedom import freedom
from icone.worlds import Floats


class Niching(Strategy):
    """Similar networks form a niche and compete only there, so unlike ones have time to improve.

    The best of each niche survives unchanged, and better niches get more offspring.
    """

    niches: int = Field(default=4, ge=1)
    """How many niches there are, up to a quarter of the population."""
    size: int = Field(default=4, ge=1)
    """How many individuals of a niche compete to be a parent."""

    def select(
        self, cohort: Cohort, fitness: Floats, count: int, random: np.random.Generator
    ) -> list[Order]:
        ranked = ranking(fitness)[: max(1, int(np.isfinite(fitness).sum()))]
        genes = _genes([cohort.networks[number] for number in ranked])
        niches = _nearest_better_clusters(genes, min(self.niches, max(1, count // 4)))
        orders = [Order(ranked[niche[0]], varied=False) for niche in niches]
        # The best niche has twice the share of the worst.
        ends = np.cumsum(np.linspace(2, 1, len(niches)))
        counts = np.diff(np.rint(ends / ends[-1] * (count - len(niches))), prepend=0)
        for niche, share in zip(niches, counts, strict=True):
            orders += tournaments([ranked[place] for place in niche], self.size, int(share), random)
        return orders


def _genes(networks: Sequence[Network]) -> Floats:
    """A row for each network: its free values, moved 1 away from the 0 that marks an absent one."""
    columns: dict[object, int] = {}
    rows = []
    for net in networks:
        free = freedom(net)
        # By slot, since the same synapse has different ids in different lineages.
        values: dict[object, float | None] = {id: net.neurons[id].bias for id in free.biases}
        values |= {net.synapses[id][1:3]: net.synapses[id].weight for id in free.weights}
        rows.append(
            {columns.setdefault(key, len(columns)): v for key, v in values.items() if v is not None}
        )
    genes = np.zeros((len(rows), len(columns)))
    for place, row in enumerate(rows):
        genes[place, list(row)] = list(row.values())
        genes[place, list(row)] += np.copysign(1, genes[place, list(row)])
    return genes


def _nearest_better_clusters(genes: Floats, count: int) -> list[list[int]]:
    """Link each row to the nearest earlier one and cut the longest links (Preuss 2010).

    Rows come best first. Only the better half may head a cluster, or freaks would head them all.
    """
    nearest, lengths = [0], [np.inf]
    for place in range(1, len(genes)):
        distances = np.abs(genes[:place] - genes[place]).sum(axis=1)
        nearest.append(int(distances.argmin()))
        lengths.append(distances.min())
    longest = sorted(range((len(genes) + 1) // 2), key=lambda place: -lengths[place])
    clusters: dict[int, list[int]] = {p: [] for p in sorted(longest[:count]) if lengths[p] > 0}
    heads: list[int] = []
    for place, link in enumerate(nearest):
        heads.append(place if place in clusters else heads[link])
        clusters[heads[-1]].append(place)
    return list(clusters.values())
