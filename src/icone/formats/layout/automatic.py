"""The arrangement of one module that stores no positions.

Sensors stand on the left and motors on the right. Inputs sit on the top edge and outputs on the
bottom edge. Hidden neurons and submodules fill the middle.
"""

import math
from collections.abc import Sequence

from icone.formats.layout.blocks import RADIUS, Block, Place, column
from icone.formats.layout.hidden import hidden_block, untangle
from icone.formats.layout.labels import short_name, text_width
from icone.network.elements import TOP, Neuron
from icone.network.genome import Genome

MARGIN = 16.0
HEADING = 78.0
COLUMN_PITCH = 58.0
ROW_PITCH = 90.0
WIRING = 100.0
"""The room for synapses between one kind of neuron and the next."""
LEFT, RIGHT, ABOVE, BELOW, MIDDLE = -1 + 0j, 1 + 0j, -1j, 1j, 0j


def arrange(net: Genome, module: int, neurons: Sequence[int], submodules: Block) -> Block:
    sides: dict[complex, list[int]] = {side: [] for side in (LEFT, RIGHT, ABOVE, BELOW, MIDDLE)}
    for id in neurons:
        sides[_side(net.neurons[id], module)].append(id)
    room = _room(net, neurons)
    hidden, interchangeable = hidden_block(net, sides[MIDDLE], room)
    core = column([hidden, submodules], WIRING)
    names = {
        side: max((text_width(short_name(net, id)) for id in ids), default=0.0)
        for side, ids in sides.items()
    }

    has_interface = bool(sides[ABOVE] or sides[BELOW])
    border = 0.0 if module == TOP else WIRING * room if has_interface else HEADING
    rows = max(len(sides[LEFT]), len(sides[RIGHT]))
    tallest = min(rows * WIRING, rows * COLUMN_PITCH + WIRING) if rows > 1 else 0.0
    height = max(core.height, tallest, 2 * RADIUS) + 2 * border
    wiring = max(WIRING * room, tallest / 4)
    left, right = (
        MARGIN + names[side] + 2 * RADIUS + wiring if sides[side] else 2.5 * MARGIN
        for side in (LEFT, RIGHT)
    )
    title = 0.0 if module == TOP else MARGIN + text_width(short_name(net, module), 15)
    pitch = max(ROW_PITCH * room, names[ABOVE] + MARGIN, names[BELOW] + MARGIN)
    widest = max(len(sides[ABOVE]), len(sides[BELOW])) * pitch
    width = max(left + core.width + right, widest + 2 * title)
    # Synapses between the top and the bottom edge need room to fan out.
    width = max(width, 1.6 * height) if sides[ABOVE] and sides[BELOW] else width

    corner = complex(left + width - right - core.width, height - core.height) / 2
    places = core.at(corner)
    top, bottom = (
        complex(0, y) for y in (max(border - RADIUS, 0), height - max(border - RADIUS, 0))
    )
    for side, x in (LEFT, left - wiring - RADIUS), (RIGHT, width - right + wiring + RADIUS):
        places |= _spread(sides[side], x + top, x + bottom, side)
    for side, y in (ABOVE, 0.0), (BELOW, height):
        places |= _spread(sides[side], complex(title, y), complex(width - title, y), side)
    for ids in interchangeable:
        untangle(net, places, ids)
    return Block(width, height, places)


def _room(net: Genome, neurons: Sequence[int]) -> float:
    """How much further apart than usual neurons stand, so that many weights fit between them."""
    among = set(neurons)
    synapses = sum(len(net.incoming(id).keys() & among) for id in neurons)
    return min(max(math.sqrt(synapses / max(len(neurons), 1) / 1.3), 1.0), 1.6)


def _side(neuron: Neuron, module: int) -> complex:
    if neuron.role != "hidden":
        return LEFT if neuron.role == "sensor" else RIGHT
    if module != TOP and (neuron.input_depth or neuron.output_depth):
        return ABOVE if neuron.input_depth else BELOW
    return MIDDLE


def _spread(ids: list[int], start: complex, end: complex, side: complex) -> dict[int, Place]:
    return {
        id: Place(start + (end - start) * (rank + 0.5) / len(ids), side=side)
        for rank, id in enumerate(ids)
    }
