"""Sensor neurons, computed from an engine's arrays."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from icone.jit import kernel
from icone.worlds.arrays import Floats, Integers, Mask
from icone.worlds.engine import Engine
from icone.worlds.mjcf import contact_slot, find
from icone.worlds.neurons import NormalForce, Orientation, Reading, Sensor

_ADDRESSES = {
    "joint_positions": ("joint", "jnt_qposadr"),
    "joint_velocities": ("joint", "jnt_dofadr"),
    "readings": ("sensor", "sensor_adr"),
}
_ANGLES = ("pitch", "roll", "yaw")


def sensing_calls(
    sensors: Sequence[Sensor], engine: Engine, active: Mask, values: Floats
) -> Iterator[Callable[[], None]]:
    """Calls that together write each sensor's column of `values`, in the active rows."""
    model, columns = engine.model, list(enumerate(sensors))
    table: list[tuple[int, int, int]]
    readings = [(column, s) for column, s in columns if isinstance(s, Reading)]
    for source, (kind, addresses) in _ADDRESSES.items():
        if chosen := [(column, s) for column, s in readings if s.source == source]:
            first = getattr(model, addresses)
            table = [
                (column, first[find(model, kind, s.element)] + s.component, s.wraps)
                for column, s in chosen
            ]
            ranges = np.array([(s.low, s.high) for _, s in chosen], float)
            yield partial(_read, getattr(engine, source), np.array(table), ranges, active, values)

    rotations = engine.body_rotations
    if forces := [(column, s) for column, s in columns if isinstance(s, NormalForce)]:
        table = [(c, find(model, "body", s.body), contact_slot(model, s.body)) for c, s in forces]
        highs = np.array([s.high for _, s in forces], float)
        contacts = engine.contact_forces
        yield partial(_press, contacts, rotations, np.array(table), highs, active, values)

    if angles := [(column, s) for column, s in columns if isinstance(s, Orientation)]:
        table = [(c, find(model, "body", s.body), _ANGLES.index(s.angle)) for c, s in angles]
        yield partial(_orient, rotations, np.array(table), active, values)


@kernel(_nrt=False)
def _read(source: Floats, table: Integers, ranges: Floats, active: Mask, values: Floats) -> None:
    for entry in range(len(table)):
        column, address, wraps = table[entry]
        low, scale = ranges[entry, 0], 2.0 / (ranges[entry, 1] - ranges[entry, 0])
        for row in range(len(active)):
            if active[row]:
                above = (source[row, address] - low) * scale
                values[row, column] = (above % 2.0 if wraps else min(max(above, 0.0), 2.0)) - 1.0


@kernel(_nrt=False)
def _press(
    forces: Floats, rotations: Floats, table: Integers, highs: Floats, active: Mask, values: Floats
) -> None:
    for entry in range(len(table)):
        column, body, slot = table[entry]
        for row in range(len(active)):
            if active[row]:
                normal = 0.0
                for axis in range(3):
                    normal += forces[row, slot, axis] * rotations[row, body, axis, 2]
                values[row, column] = min(2.0 * abs(normal) / highs[entry], 2.0) - 1.0


@kernel(_nrt=False)
def _orient(rotations: Floats, table: Integers, active: Mask, values: Floats) -> None:
    for entry in range(len(table)):
        column, body, which = table[entry]
        for row in range(len(active)):
            if active[row]:
                rotation = rotations[row, body]
                if which == 0:
                    angle = math.atan2(-rotation[2, 0], rotation[2, 2])
                elif which == 1:
                    angle = math.asin(min(max(rotation[2, 1], -1.0), 1.0))
                else:
                    angle = math.atan2(-rotation[0, 1], rotation[1, 1])
                values[row, column] = angle / math.pi
