"""The curve of each synapse, bent so that it passes no neuron that it does not touch."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from icone.formats.layout import RADIUS, Place
from icone.network.genome import Genome

Points = NDArray[np.complex128]
Reals = NDArray[np.float64]

_ONE_WAY_BENDS = np.array([0.0, 0.12, -0.12, 0.22, -0.22, 0.34, -0.34, 0.5, -0.5])
_TWO_WAY_BENDS = np.array([0.14, 0.22, 0.32, 0.44])
_SAMPLES = np.linspace(0, 1, 21)[1:-1, None]
_MOST_ENCOUNTERS = 400_000
"""Synapses times neurons."""
_LONGEST_BENT = 700
"""A longer synapse swings out no further than one of this length."""


class Route(NamedTuple):
    start: complex
    controls: tuple[complex, ...]
    tip: complex
    scale: float
    """That of its smaller end."""

    larger_scale: float

    @property
    def is_loop(self) -> bool:
        return len(self.controls) > 1

    def at(self, share: float) -> complex:
        return complex(_bezier([self.start, *self.controls, self.tip], share))

    def along(self, shares: Reals) -> Points:
        return np.asarray(_bezier([self.start, *self.controls, self.tip], shares))


def routes(net: Genome, places: Mapping[int, Place]) -> dict[int, Route]:
    # In a thicket of synapses, bending around neurons costs time and clears nothing up.
    thicket = len(net.synapses) * len(net.neurons) > _MOST_ENCOUNTERS
    neurons = [] if thicket else [places[id] for id in net.neurons]
    # A name beside its neuron is in the way too.
    obstacles = [(p, offset) for p in neurons for offset in ((0, 40, 70) if p.side.real else (0,))]
    centres = np.array([p.centre + offset * p.scale * p.side for p, offset in obstacles], complex)
    radii = np.array([RADIUS * place.scale for place, _ in obstacles])
    found: dict[int, Route] = {}

    def route(id: int) -> Route:
        if id not in found:
            _, source, target, *_ = net.synapses[id]
            if source == target:
                found[id] = _loop(places[source])
            else:
                two_way = net.between(target, source) is not None
                bends = _TWO_WAY_BENDS if two_way else _ONE_WAY_BENDS
                found[id] = _curve(places[source], end(target), bends, centres, radii)
        return found[id]

    def end(target: int) -> Place:
        if target in net.neurons:
            return places[target]
        return Place(route(target).at(0.5), 0j, route(target).scale)

    return {id: route(id) for id in net.synapses}


def _loop(place: Place) -> Route:
    out = (-place.side if place.side.imag else -1j) * place.scale
    start, *controls, tip = (place.centre + out * z for z in (14 - 7j, 44 - 24j, 44 + 24j, 15 + 7j))
    return Route(start, tuple(controls), tip, place.scale, place.scale)


def _curve(source: Place, target: Place, bends: Reals, centres: Points, radii: Reals) -> Route:
    a, b = source.centre, target.centre
    middle, span = (a + b) / 2, abs(b - a)
    controls = middle + 1j * (a - b) * bends * min(1.0, _LONGEST_BENT / (span or 1))
    near = (abs(centres - middle) < span / 2) & (centres != a) & (centres != b)
    control = complex(controls[0])
    if near.any():
        curves = _bezier([a, controls, b], _SAMPLES)
        distances = abs(curves[..., None] - centres[near]).min(axis=0)
        intrusion = np.maximum(1.7 * radii[near] - distances, 0).sum(axis=1)
        control = complex(controls[(intrusion + 6 * abs(bends)).argmin()])
    scales = sorted([source.scale, target.scale])
    return Route(_rim(source, control), (control,), _rim(target, control), *scales)


def _rim(place: Place, towards: complex) -> complex:
    direction = (towards - place.centre) / (abs(towards - place.centre) or 1)
    return place.centre + direction * (place.size.real / 2 + 2 * place.scale)


def _bezier(corners: list[Any], share: Any) -> Any:
    """Of single numbers, or of arrays that broadcast."""
    while len(corners) > 1:
        corners = [a + (b - a) * share for a, b in pairwise(corners)]
    return corners[0]
