"""The arrangement of one module in which some members store their positions."""

import statistics
from collections.abc import Mapping, Sequence

import numpy as np

from icone.formats.layout.blocks import RADIUS, Block, Place
from icone.network.elements import Point
from icone.network.genome import Genome

GAP = 2 * RADIUS
_SAMPLED = 200


def arrange_stored(
    net: Genome,
    neurons: Sequence[int],
    submodules: Mapping[int, Block],
    size: Point | None,
    wishes: Mapping[int, Place],
) -> Block:
    """Members without a position go where `wishes` says, or fill a gap, or extend the module."""
    places: dict[int, Place] = {}
    loose: list[Block] = []
    spots: set[Point] = set()
    for id in neurons:
        if (position := net.neurons[id].position) is None or position in spots:
            loose.append(Block(2 * RADIUS, 2 * RADIUS, {id: Place(RADIUS * (1 + 1j))}))
        else:
            places[id] = Place(complex(*position))
            spots.add(position)
    places = _uncrowded(places)
    for id, block in submodules.items():
        if (position := net.modules[id].position) is None:
            loose.append(block)
        else:
            places |= block.at(complex(*position))
    width, height = size or _extent(places)
    for block in loose:
        found = {id: wishes[id] for id in block.places if id in wishes}
        if not found or any(a.overlaps(b) for a in found.values() for b in places.values()):
            found = block.at(_first_gap(block, places, width))
            width, height = map(max, (width, height), _extent(found))
        places |= found
    return Block(width, height, places)


def _uncrowded(places: dict[int, Place]) -> dict[int, Place]:
    """Neurons that stand too close together for their size are drawn smaller."""
    if len(places) < 2:
        return places
    centres = np.array([place.centre for place in places.values()])
    nearest = np.partition(abs(centres - centres[:_SAMPLED, None]), 1)[:, 1].tolist()
    scale = min(max(statistics.median(nearest) / (4 * RADIUS), 0.45), 1.0)
    if scale == 1:
        return places
    return {
        id: place._replace(size=place.size * scale, scale=scale) for id, place in places.items()
    }


def _extent(places: Mapping[int, Place]) -> Point:
    ends = [place.centre + place.size / 2 for place in places.values()]
    return max(end.real for end in ends) + GAP, max(end.imag for end in ends) + GAP


def _first_gap(block: Block, places: Mapping[int, Place], width: float) -> complex:
    centres = np.array([place.centre for place in places.values()])
    clearances = (np.array([place.size for place in places.values()]) + block.size) / 2
    clearances += GAP * (1 + 1j)
    # The first gap begins at the module's edge or just past a member.
    past = centres + clearances
    first = block.size / 2 + GAP * (1 + 1j)
    xs = past.real[(past.real > first.real) & (past.real <= width - first.real)]
    xs = np.unique([first.real, *xs])
    for y in np.unique([first.imag, *past.imag[past.imag > first.imag]]):
        near = abs(centres.imag - y) < clearances.imag - 0.5
        free = (abs(xs[:, None] - centres.real[near]) >= clearances.real[near] - 0.5).all(axis=1)
        if free.any():
            break
    return complex(xs[free.argmax()], y) - block.size / 2
