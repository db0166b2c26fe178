"""Drawing synapses: sign as colour, magnitude as width."""

from collections.abc import Mapping

from icone.formats.svg.markup import element, tooltip
from icone.formats.svg.routes import Route
from icone.formats.svg.status import Status, class_name
from icone.formats.svg.symbols import arrow, padlock
from icone.network.elements import Synapse

LOCK_SPOT = 0.14
"""How far along its synapse a padlock hangs."""


def draw_synapses(status: Status, curves: Mapping[int, Route]) -> list[str]:
    """The faint ones come first, so that they lie below the bold ones."""
    ids = sorted(curves, key=lambda id: not status.is_dependent(id))
    return [_synapse(status, status.net.synapses[id], curves[id]) for id in ids]


def synapse_style(status: Status, synapse: Synapse) -> str:
    sign = "disabled" if not synapse.enabled else "negative" if synapse.weight < 0 else "positive"
    hidden = any(map(status.is_hidden, (synapse.id, synapse.source, synapse.target)))
    return sign + " dependent" * status.is_dependent(synapse.id) + " hidden" * hidden


def _synapse(status: Status, synapse: Synapse, route: Route) -> str:
    net, id, size = status.net, synapse.id, abs(synapse.weight)
    weight = f"weight {synapse.weight:.6g}" + ", disabled" * (not synapse.enabled)
    model = class_name(synapse.model) * (synapse.model != net.defaults.synapse)
    scale = route.scale if status.is_dependent(id) else route.larger_scale
    width = 0.8 + 3.6 * (size / (size + 2.5))
    parts = [
        tooltip(net.label(id), weight, model, *status.notes(id)),
        arrow(route.start, route.controls, route.tip, width * scale, scale),
    ]
    if net.incoming(id):
        middle = route.at(0.5)
        parts.append(element("circle", "", cx=middle.real, cy=middle.imag, r=3.5 * scale))
    if status.is_protected(id):
        parts.append(padlock(route.at(LOCK_SPOT), scale))
    return element("g", f"synapse {synapse_style(status, synapse)}", *parts)
