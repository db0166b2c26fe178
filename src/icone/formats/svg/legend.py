"""The legend under a drawing. It explains only what the drawing holds."""

import textwrap
from collections.abc import Iterator, Sequence

from icone.formats.layout import text_width
from icone.formats.svg.markup import element, placed, text
from icone.formats.svg.status import Status
from icone.formats.svg.symbols import arrow, neuron_shape, padlock

LINE = 22.0


def draw_legend(status: Status, notes: Sequence[str], width: float) -> tuple[str, float]:
    """The legend and the notes in lines of this width, and their height."""
    parts, x, y = [], 0.0, 0.0
    for symbol, meaning in _entries(status):
        length = 40 + text_width(meaning, 10)
        if x and x + length > width + 12:
            x, y = 0.0, y + LINE
        parts.append(element("g", "", symbol, transform=placed(complex(x + 12, y))))
        parts.append(text(meaning, complex(x + 28, y + 4), "note"))
        x += length
    for note in notes:
        y += 6
        for line in textwrap.wrap(note, int(width / text_width("x", 11))):
            y += 15
            parts.append(text(line, complex(0, y + 4), "note"))
    return "".join(parts), y + LINE


def _entries(status: Status) -> Iterator[tuple[str, str]]:
    net = status.net
    neurons, synapses = net.neurons.values(), net.synapses.values()
    valued = [*net.neurons, *net.synapses]
    roles = {neuron.role for neuron in neurons}
    entries = [
        ("sensor" in roles, _neuron("sensor", neuron_shape("sensor")), "sensor"),
        ("motor" in roles, _neuron("motor", neuron_shape("motor")), "motor"),
        ("hidden" in roles, _neuron("", neuron_shape("hidden")), "neuron"),
        (
            any(neuron.input_depth for neuron in neurons),
            _neuron("", neuron_shape("hidden", takes=True)),
            "input",
        ),
        (
            any(neuron.output_depth for neuron in neurons),
            _neuron("", neuron_shape("hidden", gives=True)),
            "output",
        ),
        (
            any(neuron.bias is not None for neuron in neurons),
            _neuron("", neuron_shape("hidden")) + text("b", 3j, "bias"),
            "bias",
        ),
        (any(s.weight >= 0 for s in synapses), _synapse("positive"), "excites"),
        (any(s.weight < 0 for s in synapses), _synapse("negative"), "inhibits"),
        (any(map(status.is_dependent, valued)), _synapse("positive dependent"), "set by the mask"),
        (any(map(status.is_protected, valued)), padlock(0j), "protected"),
        (any(map(status.is_hidden, valued)), _synapse("positive hidden"), "hidden"),
        (any(not s.enabled for s in synapses), _synapse("disabled"), "disabled"),
    ]
    return ((symbol, meaning) for present, symbol, meaning in entries if present)


def _neuron(style: str, shape: str) -> str:
    return element("g", f"neuron {style}", shape, transform=placed(0j, 0.48))


def _synapse(style: str) -> str:
    return element("g", f"synapse {style}", arrow(-12 + 0j, (0j,), 12 + 0j, 1.8))
