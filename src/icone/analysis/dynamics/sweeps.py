"""A parameter that runs through a range, and what that changes in a compiled network."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from icone.analysis.dynamics.system import System, check_counts, room
from icone.errors import IconeError
from icone.network.models import Floats
from icone.network.naming import Ref, select_one

_PROBES = np.array([0.07, 0.31, 0.5, 0.83, 0.96])
"""Shares of the range at which a mask must act linearly, to be taken for linear throughout."""


class Sweep(NamedTuple):
    """Evenly spaced values of a synapse's weight, a neuron's bias or a sensor's reading."""

    what: Ref
    low: float | None = None
    """By default the element's own range, or else one around 0 that holds its value."""
    high: float | None = None
    points: int | None = None
    """How many values. Each tool has a default."""


class Axis(NamedTuple):
    """A sweep with all that it left open filled in."""

    id: int
    label: str
    values: Floats
    present: float
    """The value that the network has."""
    is_reading: bool


def axis_of(system: System, given: Sweep | Ref, points: int) -> Axis:
    sweep, net = given if isinstance(given, Sweep) else Sweep(given), system.net
    id = select_one(net, sweep.what, ["neuron", "synapse"])
    for end in (net.synapses[id].source, net.receiver(id)) if id in net.synapses else (id,):
        system.neuron(end)
    is_reading = id in net.neurons and net.neurons[id].role == "sensor"
    kind = "reading" if is_reading else "bias" if id in net.neurons else "weight"
    label, present = f"{kind} of {net.label(id)}", net.value(id) or 0.0
    reach = max(3, math.ceil(1.5 * abs(present)))
    low, high = net.element(id).tags.get("range", (-reach, reach))
    if is_reading:
        low, high, present = -1.0, 1.0, system.readings()[0, system.sensors.index(id)]
    least, most = (-1, 1) if is_reading else (-1e12, 1e12)
    low, high = low if sweep.low is None else sweep.low, high if sweep.high is None else sweep.high
    if not least <= low < high <= most:
        raise IconeError(
            f"the {label} cannot run from {low:g} to {high:g}: "
            f"the ends should rise, between {least:g} and {most:g}"
        )
    points = points if sweep.points is None else sweep.points
    check_counts(2, points=points)
    return Axis(id, label, np.linspace(low, high, points), present, is_reading)


def changes(axis: Axis, cells_at: Callable[[float], Floats]) -> tuple[NDArray[np.intp], Floats]:
    """The cells that the sweep moves, and for each value by how much, counted from the first.

    Compiling for each value is slow, and needed only where a formula of the mask is not linear.
    """
    values = axis.values
    first, span = cells_at(values[0]), values[-1] - values[0]
    slope = (cells_at(values[-1]) - first) / span
    probed = np.array([cells_at(values[0] + share * span) - first for share in _PROBES])
    if np.allclose(probed, np.outer(_PROBES * span, slope), rtol=1e-10, atol=1e-12):
        places = np.flatnonzero(slope)
        return places, np.outer(values - values[0], slope[places], room(len(values), len(places)))
    moves = room(len(values), len(first))
    for row, value in zip(moves, values, strict=True):
        row[:] = cells_at(value) - first
    places = np.flatnonzero(moves.any(axis=0))
    return places, moves[:, places]
