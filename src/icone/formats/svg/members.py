"""Drawing neurons and the boxes of modules."""

from collections.abc import Mapping, Sequence

from icone.formats.layout import RADIUS, Place, short_name, text_width
from icone.formats.svg.markup import element, number, placed, text, tooltip
from icone.formats.svg.status import Status, class_name
from icone.formats.svg.symbols import neuron_shape, padlock

LEGIBLE = 0.42
"""Below this scale a neuron has no name or bias, other than in its tooltip."""


def draw_neuron(status: Status, id: int, place: Place) -> str:
    net, neuron = status.net, status.net.neurons[id]
    takes, gives = bool(neuron.input_depth), bool(neuron.output_depth)
    kinds = [neuron.role] + ["input"] * takes + ["output"] * gives
    models = [class_name(neuron.transfer), class_name(neuron.activation)]
    bias = "" if neuron.bias is None else f"bias {neuron.bias:.6g}"
    parts = [
        tooltip(net.label(id), ", ".join(kinds + models), bias, *status.notes(id)),
        neuron_shape(neuron.role, takes=takes, gives=gives),
    ]
    if place.scale >= LEGIBLE:
        parts.append(_name(short_name(net, id), place, RADIUS + 6 + 3 * (takes or gives)))
        if neuron.bias is not None:
            style = "bias" + " dependent" * status.is_dependent(id)
            style += " unused" * ("hidden_bias" in neuron.tags)
            parts.append(text(number(neuron.bias), 3j, style))
    if status.is_protected(id):
        parts.append(padlock(14 - 13j))
    style = "neuron" + f" {neuron.role}" * (neuron.role != "hidden") + _state(status, id)
    return element("g", style, *parts, transform=placed(place.centre, place.scale))


def draw_module(
    status: Status, id: int, places: Mapping[int, Place], captions: Sequence[str]
) -> tuple[str, str]:
    """The box, which lies under the synapses, and its lettering, which lies over them."""
    net, place = status.net, places[id]
    corner, width = place.corner, place.size.real
    frame = {"x": corner.real, "y": corner.imag, "width": width, "height": place.size.imag}
    notes = tooltip(net.label(id), *captions, *status.notes(id))
    box = element("rect", "module" + _state(status, id), notes, rx=10 * place.scale**0.5, **frame)

    name = short_name(net, id)
    size = min(max(15 * place.scale, 11), max(6, (width - 12) / text_width(name, 1)))
    members = [places[m].corner - corner for m in net.modules[id].neurons + net.modules[id].modules]

    def room(depth: float) -> float:
        """How wide the lettering may be, down to this depth, before it meets a member."""
        return min([width, *(member.real for member in members if member.imag < depth)]) - 14

    inside = place.scale >= LEGIBLE and text_width(name, size) <= room(1.5 * size) + 14
    start = corner + (complex(0.7 * size, 1.4 * size) if inside else 2 - 5j)
    style = "title" + _state(status, id)
    parts = [text(name, start, style, font_size=size if inside else min(size, 12))]
    if status.is_protected(id):
        parts.append(padlock(corner + width + (-12 + 14j) * place.scale, 1.2 * place.scale))
    if captions and inside:
        versions = " · ".join(captions), " · ".join(c.partition("(")[0] for c in captions)
        space = room(1.5 * size + 14) if net.modules[id].size else width - 14
        fitting = [caption for caption in versions if text_width(caption, 10) <= space]
        parts += [text(caption, start + 14j, "caption") for caption in fitting[:1]]
    return box, "".join(parts)


def _name(name: str, place: Place, distance: float) -> str:
    size = max(12, 7 / place.scale)
    at = place.side * (distance + 0.5 * size * abs(place.side.imag)) + 0.35j * size
    anchor = "end" if place.side.real < 0 else "start" if place.side.real > 0 else "middle"
    return text(name, at, "name", text_anchor=anchor, font_size=size)


def _state(status: Status, id: int) -> str:
    return " dependent" * status.is_copy(id) + " hidden" * status.is_hidden(id)
