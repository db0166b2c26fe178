"""Putting a drawing together."""

from collections.abc import Iterator
from importlib.resources import files

from icone.formats.layout import Place, layout, short_name, text_width
from icone.formats.svg.legend import draw_legend
from icone.formats.svg.markup import element, placed
from icone.formats.svg.members import draw_module, draw_neuron
from icone.formats.svg.routes import routes
from icone.formats.svg.status import Status, caption
from icone.formats.svg.synapses import draw_synapses
from icone.formats.svg.weights import draw_weights
from icone.network.genome import Genome

MARGIN = 20.0
LEAST_WIDTH = 480.0


def write_svg(net: Genome) -> str:
    """The network drawn by module, as a file or for use inside a page."""
    status, places = Status(net), layout(net).places
    captions: dict[int, list[str]] = {}
    for attachment in net.constraints.values():
        captions.setdefault(attachment.owner, []).append(caption(net, attachment))
    outermost_first = sorted(net.modules, key=lambda id: len(net.ancestors(id)))
    modules = [draw_module(status, id, places, captions.get(id, ())) for id in outermost_first]
    curves = routes(net, places)
    arrows, weights = draw_synapses(status, curves), draw_weights(status, places, curves)
    neurons = [draw_neuron(status, id, places[id]) for id in net.neurons]
    layers = [*(box for box, _ in modules), *arrows, *neurons, *(t for _, t in modules), *weights]

    ends = [end for id, place in places.items() for end in _corners(net, id, place)] or [0j]
    left, right = min(end.real for end in ends), max(end.real for end in ends)
    top, bottom = min(end.imag for end in ends), max(end.imag for end in ends)
    width = max(right - left, LEAST_WIDTH)
    # A large drawing is viewed from afar, so its legend grows with it.
    zoom = max(1.0, width / 1100)
    legend, legend_height = draw_legend(status, _notes(status, captions), width / zoom)
    size = complex(width, bottom - top + (legend_height + 12) * zoom) + 2 * MARGIN * (1 + 1j)
    origin = complex(MARGIN + (width - left - right) / 2, MARGIN - top)
    under = complex(MARGIN, MARGIN + bottom - top + 24 * zoom)
    parts = [
        element("style", "", files(__package__).joinpath("style.css").read_text("utf-8")),
        element("rect", "paper", width="100%", height="100%"),
        element("g", "", "\n".join(layers), transform=placed(origin)),
        element("g", "", legend, transform=placed(under, zoom)),
    ]
    frame = {"width": round(size.real), "height": round(size.imag)}
    view, namespace = "0 0 {width} {height}".format(**frame), "http://www.w3.org/2000/svg"
    return element("svg", "net", "\n".join(parts), xmlns=namespace, viewBox=view, **frame) + "\n"


def _corners(net: Genome, id: int, place: Place) -> Iterator[complex]:
    """Of the room that an element takes, with its name and any loop."""
    if id in net.modules:
        yield from (place.corner - 8j, place.corner + place.size)
        return
    half = text_width(short_name(net, id)) / 2
    name = complex(place.side.real * (half + 20), place.side.imag * 30)
    for offset in (name - half - 8j, name + half + 8j, -20 - 20j, 20 + 20j):
        yield place.centre + offset * place.scale
    if net.between(id, id):
        yield from (place.centre + offset * place.scale for offset in (-54j, 54j))


def _notes(status: Status, captions: dict[int, list[str]]) -> list[str]:
    """Groups have no box, so their constraints are listed."""
    net = status.net
    listed = [
        f"{caption} on {net.label(owner)}"
        for owner in captions
        if owner in net.groups
        for caption in captions[owner]
    ]
    notes = [
        " · ".join(listed),
        f"The mask does not resolve. {status.problem}" * bool(status.problem),
    ]
    return list(filter(None, notes))
