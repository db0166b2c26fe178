"""Drawing synapses, and finding room for their weights."""

from collections.abc import Mapping

import numpy as np

from icone.formats.layout import Place
from icone.formats.svg.markup import element, number, text, tooltip
from icone.formats.svg.routes import Route, routes
from icone.formats.svg.status import Status, class_name
from icone.formats.svg.symbols import arrow, padlock
from icone.network.elements import Synapse

MOST_WEIGHTS = 120
"""Beyond this many, numbers hide the drawing; each weight is still in its tooltip."""
_SPOTS = 0.5, 0.4, 0.6, 0.3, 0.7, 0.45, 0.55, 0.22, 0.78


def line_width(weight: float) -> float:
    return 0.8 + 3.6 * abs(weight) / (abs(weight) + 2.5)


def draw_synapses(status: Status, places: Mapping[int, Place]) -> tuple[list[str], list[str]]:
    """The arrows, faint ones first, and the weights that go on top of them."""
    net, curves = status.net, routes(status.net, places)
    dependent = {id: status.is_dependent(id) for id in net.synapses}
    synapses = sorted(net.synapses.values(), key=lambda synapse: not dependent[synapse.id])
    styles = {s.id: _style(status, s, dependent=dependent[s.id]) for s in synapses}
    arrows = [_arrow(status, s, curves[s.id], styles[s.id]) for s in synapses]

    free = [s for s in synapses if not dependent[s.id]]
    others = [s for s in synapses if dependent[s.id] and curves[s.id].scale == 1]
    numbered = next((found for found in (free + others, free) if len(found) <= MOST_WEIGHTS), [])
    taken = [places[id].centre + 18 * k * places[id].side for id in net.neurons for k in (0, 1)]
    taken += [curves[s.target].at(0.5) for s in synapses if s.target in curves]
    weights = []
    for synapse in numbered:
        taken.append(_roomiest(curves[synapse.id], np.array(taken)))
        label = text(number(synapse.weight), taken[-1] + 3.5j, f"weight {styles[synapse.id]}")
        weights.append(label)
    return arrows, weights


def _style(status: Status, synapse: Synapse, *, dependent: bool) -> str:
    sign = "disabled" if not synapse.enabled else "negative" if synapse.weight < 0 else "positive"
    ends = synapse.id, synapse.source, synapse.target
    return sign + " dependent" * dependent + " hidden" * any(map(status.is_hidden, ends))


def _arrow(status: Status, synapse: Synapse, route: Route, style: str) -> str:
    net, id = status.net, synapse.id
    weight = f"weight {synapse.weight:.6g}" + ", disabled" * (not synapse.enabled)
    model = class_name(synapse.model) * (synapse.model != net.defaults.synapse)
    scale = route.scale if "dependent" in style else 1.0
    parts = [
        tooltip(net.label(id), weight, model, *status.notes(id)),
        arrow(route.start, route.controls, route.tip, line_width(synapse.weight) * scale, scale),
    ]
    if net.incoming(id):
        middle = route.at(0.5)
        parts.append(element("circle", "", cx=middle.real, cy=middle.imag, r=3.5 * scale))
    if status.is_protected(id):
        parts.append(padlock(route.at(0.14), scale))
    return element("g", f"synapse {style}", *parts)


def _roomiest(route: Route, taken: np.ndarray) -> complex:
    """The first spot along a curve that is clear of names and numbers, or else the clearest."""
    if len(route.controls) > 1:
        return route.at(0.5) + (route.at(0.5) - (route.start + route.tip) / 2) * 0.4
    spots = np.array([route.at(share) for share in _SPOTS])
    offsets = spots[:, None] - taken
    room = np.maximum(abs(offsets.real) / 34, abs(offsets.imag) / 18).min(axis=1)
    return complex(spots[np.minimum(room, 1).argmax()])
