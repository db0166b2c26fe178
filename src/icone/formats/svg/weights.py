"""Writing weights on their synapses, each where there is most room."""

from collections.abc import Mapping

import numpy as np

from icone.formats.layout import Place, text_width
from icone.formats.svg.markup import element, number, text
from icone.formats.svg.routes import Points, Reals, Route
from icone.formats.svg.status import Status
from icone.formats.svg.synapses import LOCK_SPOT, synapse_style

MOST_WEIGHTS = 150, 600
"""One for each neuron, within these bounds. More numbers would hide the drawing."""
_SPOTS = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82])
_ALONG = np.linspace(0, 1, 40)
_LABEL = 36 + 16j


def draw_weights(
    status: Status, places: Mapping[int, Place], curves: Mapping[int, Route]
) -> list[str]:
    """A weight that finds no room is left to its tooltip."""
    net = status.net
    free = [id for id in curves if not status.is_dependent(id)]
    others = [id for id in curves if status.is_dependent(id) and curves[id].scale == 1]
    most = np.clip(len(net.neurons), *MOST_WEIGHTS)
    numbered = next((ids for ids in (free + others, free) if len(ids) <= most), [])
    lines = np.array([curves[id].along(_ALONG) for id in numbered])
    taken = [
        places[id].centre + distance * places[id].scale * places[id].side
        for id in net.neurons
        for distance in (0, 28)
    ]
    taken += [curves[id].at(0.5) for id in curves if net.incoming(id)]
    taken += [curves[id].at(LOCK_SPOT) for id in curves if status.is_protected(id)]
    # Loops and short synapses have the least choice, so they choose first.
    lengths = [abs(curves[id].tip - curves[id].start) for id in numbered]
    weights = []
    for index in np.argsort(lengths, kind="stable"):
        synapse = net.synapses[numbered[index]]
        spot = _best_spot(curves[synapse.id], np.array(taken), np.delete(lines, index, axis=0))
        if spot is not None:
            taken.append(spot)
            weights.append(_weight(number(synapse.weight), spot, synapse_style(status, synapse)))
    return weights


def _best_spot(route: Route, taken: Points, other_lines: Points) -> complex | None:
    """Clear of names and numbers, and if possible of crossings, where it could mean either line."""
    middle = route.at(0.5)
    if route.is_loop:
        return middle + 0.4 * (middle - (route.start + route.tip) / 2)
    spots = route.along(_SPOTS)
    near = other_lines[abs(other_lines - middle) < abs(route.tip - route.start) / 2]
    near = np.append(near, route.tip)
    room = _room(spots, taken)
    best = (3 * room + _room(spots, near) - 0.3 * abs(_SPOTS - 0.5)).argmax()
    return complex(spots[best]) if room[best] > 0.75 else None


def _room(spots: Points, obstacles: Points) -> Reals:
    """From 0 on an obstacle to 1 a whole label away from all."""
    offsets = spots[:, None] - obstacles
    apart = np.maximum(abs(offsets.real) / _LABEL.real, abs(offsets.imag) / _LABEL.imag)
    room: Reals = apart.min(axis=1, initial=1.0)
    return room


def _weight(written: str, at: complex, style: str) -> str:
    """On a plate, since a line behind the digits would swallow a minus sign."""
    width = text_width(written, 10.5) + 6
    plate = {"x": at.real - width / 2, "y": at.imag - 6.5, "width": width, "height": 13}
    return element("rect", "plate", rx=6, **plate) + text(written, at + 3.7j, f"weight {style}")
