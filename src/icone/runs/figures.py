"""The figures of a generation that charts show, beyond its best and its mean."""

import math
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Any

from icone.evolution import Generation
from icone.network import Network

COLUMNS = ["spread", "worst", "lower", "median", "upper", "failed", "neurons", "synapses"]
NETWORKS_COMPARED = 6
_ends, _weight = attrgetter("source", "target"), attrgetter("weight")


def figures_of(g: Generation) -> tuple[Any, ...]:
    """Its row in the table `figures`."""
    rows = [(each.fitness, len(each.net.neurons), len(each.net.synapses)) for each in g.individuals]
    networks = [each.net for each in g.individuals]
    return g.number, *distribution(rows), _diversity(networks), g.rescored


def distribution(individuals: Sequence[Sequence[float]]) -> list[float | None]:
    """The `COLUMNS`, from the fitness and the numbers of neurons and synapses of each."""
    fitness, neurons, synapses = zip(*individuals, strict=True)
    finite, count = sorted(filter(math.isfinite, fitness)), len(fitness)
    rest = count - len(finite), sum(neurons) / count, sum(synapses) / count
    if not finite:
        return [*[None] * 5, *rest]
    mean = sum(value / len(finite) for value in finite)
    spread = math.dist(finite, [mean] * len(finite)) / math.sqrt(len(finite))
    return [spread, *(finite[round((len(finite) - 1) * n / 4)] for n in range(4)), *rest]


def _diversity(networks: Sequence[Network]) -> float:
    """By how much a weight or bias differs between two of a few individuals. An absent one is 0."""
    sample = [_values(net) for net in networks[:: -math.ceil(len(networks) / NETWORKS_COMPARED)]]
    total, count = 0.0, 0
    for first, second in pairwise(sample):
        keys = first | second
        total += sum(abs(first.get(key, 0.0) - second.get(key, 0.0)) for key in keys)
        count += len(keys)
    return total / count if count else 0.0


def _values(net: Network) -> dict[object, float]:
    # By its ends, since a synapse has different ids in different lineages.
    synapses = net.synapses.values()
    values: dict[object, float] = dict(
        zip(map(_ends, synapses), map(_weight, synapses), strict=True)
    )
    return values | {id: each.bias for id, each in net.neurons.items() if each.bias is not None}
