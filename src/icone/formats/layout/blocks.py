"""Rectangles of placed elements, and the ways to combine them.

Points are complex numbers: x + yj, with y downwards.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

RADIUS = 15.0
"""Of a neuron at full scale."""


class Place(NamedTuple):
    centre: complex
    size: complex = 2 * RADIUS * (1 + 1j)
    scale: float = 1.0
    """Below 1 inside a copy that is drawn small."""
    side: complex = 1j
    """The direction in which a neuron's name stands."""

    @property
    def corner(self) -> complex:
        return self.centre - self.size / 2

    def overlaps(self, other: "Place") -> bool:
        apart, reach = self.centre - other.centre, (self.size + other.size) / 2
        return abs(apart.real) < reach.real and abs(apart.imag) < reach.imag


class Block(NamedTuple):
    """Neurons and modules by id, measured from the top left corner of a rectangle."""

    width: float = 0.0
    height: float = 0.0
    places: dict[int, Place] = {}

    @property
    def size(self) -> complex:
        return complex(self.width, self.height)

    def at(self, corner: complex) -> dict[int, Place]:
        return {id: Place(p[0] + corner, p[1], p[2], p[3]) for id, p in self.places.items()}

    def scaled(self, factor: float) -> "Block":
        places = {
            id: Place(p.centre * factor, p.size * factor, p.scale * factor, p.side)
            for id, p in self.places.items()
        }
        return Block(self.width * factor, self.height * factor, places)

    def flipped(self, *, horizontal: bool, vertical: bool) -> "Block":
        def flip(z: complex) -> complex:
            return complex(-z.real if horizontal else z.real, -z.imag if vertical else z.imag)

        middle = self.size / 2
        places = {
            id: p._replace(centre=middle + flip(p.centre - middle), side=flip(p.side))
            for id, p in self.places.items()
        }
        return self._replace(places=places)


def row(blocks: Sequence[Block], gap: float) -> Block:
    height, x = max(block.height for block in blocks), 0.0
    places: dict[int, Place] = {}
    for block in blocks:
        places |= block.at(complex(x, (height - block.height) / 2))
        x += block.width + gap
    return Block(x - gap, height, places)


def column(blocks: Iterable[Block], gap: float) -> Block:
    filled = [block for block in blocks if block.places]
    width, y = max((block.width for block in filled), default=0.0), 0.0
    places: dict[int, Place] = {}
    for block in filled:
        places |= block.at(complex((width - block.width) / 2, y))
        y += block.height + gap
    return Block(width, max(y - gap, 0.0), places)


def wrapped(blocks: Iterable[Block], width: float, gap: float) -> Block:
    """Rows that break like lines of text."""
    rows: list[list[Block]] = []
    used = float("inf")
    for block in blocks:
        if used + block.width > width:
            rows.append([])
            used = 0.0
        rows[-1].append(block)
        used += block.width + gap
    return column((row(blocks, gap) for blocks in rows), gap)
