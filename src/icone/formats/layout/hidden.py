"""Arranging a module's hidden neurons: in layers if they have any, else in a ring or a cloud."""

import cmath
import math
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from icone.formats.layout.blocks import RADIUS, Block, Place
from icone.network.genome import Genome

PITCH = 100.0
LARGEST_RING = 12
LARGEST_LAYERING = 8
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def hidden_block(
    net: Genome, neurons: Sequence[int], room: float
) -> tuple[Block, list[Sequence[int]]]:
    """The arrangement, and the sets of neurons that may trade places in it."""
    if not neurons:
        return Block(), []
    if layers := _layers(net, neurons):
        places = {
            id: Place(PITCH * complex(1.25 * depth, 0.9 * (rank - (len(layer) - 1) / 2)))
            for depth, layer in enumerate(layers)
            for rank, id in enumerate(layer)
        }
    else:
        spots = (_ring if len(neurons) <= LARGEST_RING else _cloud)(len(neurons))
        places = dict(zip(neurons, spots, strict=True))
    places = {id: place._replace(centre=place.centre * room) for id, place in places.items()}
    xs, ys = zip(*((p.centre.real, p.centre.imag) for p in places.values()), strict=True)
    moved = Block(places=places).at(complex(RADIUS - min(xs), RADIUS - min(ys)))
    block = Block(max(xs) - min(xs) + 2 * RADIUS, max(ys) - min(ys) + 2 * RADIUS, moved)
    return block, layers or [neurons]


def untangle(net: Genome, places: dict[int, Place], neurons: Sequence[int]) -> None:
    """Let neurons trade places for as long as that shortens their synapses."""
    partners = {
        id: [n for n in (*net.incoming(id), *net.outgoing(id)) if n in places and n != id]
        for id in neurons
    }

    def length(*ids: int) -> float:
        return sum(abs(places[id].centre - places[n].centre) for id in ids for n in partners[id])

    # Large modules get fewer trades each, so that the work grows only with their size.
    reach = max(2, 600 // len(neurons))
    for _ in range(4):
        for index, first in enumerate(neurons):
            for second in neurons[index + 1 : index + 1 + reach]:
                before = length(first, second)
                places[first], places[second] = places[second], places[first]
                if length(first, second) > before - 1:
                    places[first], places[second] = places[second], places[first]


def _layers(net: Genome, neurons: Sequence[int]) -> list[Sequence[int]]:
    among = set(neurons)
    sorter = TopologicalSorter({id: (net.incoming(id).keys() & among) - {id} for id in neurons})
    try:
        sorter.prepare()
    except CycleError:
        return []
    layers: list[Sequence[int]] = []
    while layer := sorted(sorter.get_ready()):
        layers.append(layer)
        sorter.done(*layer)
    compact = max(len(layers), *map(len, layers)) <= LARGEST_LAYERING
    return layers if compact and len(layers) > 1 else []


def _ring(count: int) -> list[Place]:
    radius = PITCH / 2 / math.sin(math.pi / max(count, 2))
    turns = [-cmath.exp(2j * math.pi * (k + 0.5 * (count > 2)) / count) for k in range(count)]
    return [Place(_widened(radius * z), side=-1j if z.imag < -0.1 else 1j) for z in turns]


def _cloud(count: int) -> list[Place]:
    """A sunflower's pattern: evenly spaced, and with no three neurons in a line."""
    spots = (cmath.rect(0.55 * PITCH * (k + 0.5) ** 0.5, k * GOLDEN_ANGLE) for k in range(count))
    return [Place(_widened(spot)) for spot in spots]


def _widened(point: complex) -> complex:
    return complex(1.35 * point.real, point.imag)
