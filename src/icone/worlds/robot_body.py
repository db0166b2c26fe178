"""The values of any MJCF model that can evolve, each named `element/attribute`."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import mujoco
import numpy as np

from icone.errors import IconeError, unknown
from icone.worlds.compiling import compile_spec

_Geom = mujoco.mjtGeom
_RODS = (_Geom.mjGEOM_CAPSULE, _Geom.mjGEOM_CYLINDER)
_BLOCKS = (_Geom.mjGEOM_BOX, _Geom.mjGEOM_ELLIPSOID)


class _Attribute(NamedTuple):
    elements: str
    """The list in `MjSpec` of the elements that can have it."""
    read: Callable[[Any], float]
    write: Callable[[Any, float], None]
    applies: Callable[[Any], bool] = lambda _: True
    least: float = 0.0


def start_value(
    spec: mujoco.MjSpec, model: mujoco.MjModel, name: str, low: float, high: float
) -> float:
    """What the model itself says, provided that the range holds it and makes physical sense."""
    element, attribute = _locate(spec, name)
    # A body that has geoms gets its mass from the compiler.
    start = float(attribute.read(model.body(element.name) if attribute is _MASS else element))
    if low < attribute.least:
        raise IconeError(
            f"the range of {name} cannot start at {low:g}; the least is {attribute.least:g}"
        )
    if not low <= start <= high:
        raise IconeError(
            f"the range of {name}, {low:g} to {high:g}, must hold the model's {start:g}"
        )
    return start


def shaped_model(spec: mujoco.MjSpec, values: Mapping[str, float]) -> mujoco.MjModel:
    """Compile a copy of `spec` with these values."""
    spec = spec.copy()
    changes = [(*_locate(spec, name), value) for name, value in values.items()]
    for element, attribute, value in changes:
        if attribute is not _MASS:
            attribute.write(element, value)
    model = compile_spec(spec)
    for element, attribute, value in changes:
        if attribute is _MASS:
            attribute.write(model.body(element.name), value)
    return model


def _locate(spec: mujoco.MjSpec, name: str) -> tuple[Any, _Attribute]:
    owner, _, label = name.rpartition("/")
    if label not in _ATTRIBUTES or not owner:
        raise unknown("body parameter", name, [f"{owner or name}/{key}" for key in _ATTRIBUTES])
    attribute = _ATTRIBUTES[label]
    able = {_name(e): e for e in getattr(spec, attribute.elements) if attribute.applies(e)}
    if owner not in able:
        raise unknown("body parameter", name, [f"{key}/{label}" for key in able if key])
    return able[owner], attribute


def _name(element: Any) -> str:
    """An unnamed actuator goes by its joint's name, as its motor neuron does."""
    is_actuator = isinstance(element, mujoco.MjsActuator)
    return str(element.name or (element.target if is_actuator else ""))


def _entry(elements: str, field: str, index: int, **options: Any) -> _Attribute:
    def read(element: Any) -> float:
        return float(getattr(element, field)[index])

    def write(element: Any, value: float) -> None:
        getattr(element, field)[index] = value

    return _Attribute(elements, read, write, **options)


def _between_points(geom: mujoco.MjsGeom) -> bool:
    return not np.isnan(geom.fromto[0])


def _length(geom: mujoco.MjsGeom) -> float:
    ends = geom.fromto
    return float(np.linalg.norm(ends[3:] - ends[:3]) if _between_points(geom) else 2 * geom.size[1])


def _set_length(geom: mujoco.MjsGeom, length: float) -> None:
    if _between_points(geom):
        geom.fromto[3:] += (geom.fromto[3:] - geom.fromto[:3]) * (length / _length(geom) - 1)
    else:
        geom.size[1] = length / 2


def _set_mass(body: Any, mass: float) -> None:
    body.inertia *= mass / body.mass
    body.mass = mass


def _set_gain(actuator: mujoco.MjsActuator, gain: float) -> None:
    # A position or velocity servo repeats its gain, negated, in its feedback term.
    for term in (1, 2):
        if actuator.biasprm[term] == -actuator.gainprm[0]:
            actuator.biasprm[term] = -gain
            break
    actuator.gainprm[0] = gain


_TINY = 1e-6
_MASS = _Attribute("bodies", lambda body: body.mass[0], _set_mass, least=_TINY)
_size = partial(_entry, "geoms", "size", least=_TINY)
_ATTRIBUTES = {
    "mass": _MASS,
    "length": _Attribute("geoms", _length, _set_length, lambda geom: geom.type in _RODS, _TINY),
    "radius": _size(0, applies=lambda geom: geom.type in (*_RODS, _Geom.mjGEOM_SPHERE)),
    **{
        f"size_{axis}": _size(index, applies=lambda g: g.type in _BLOCKS and not _between_points(g))
        for index, axis in enumerate("xyz")
    },
    "friction": _entry("geoms", "friction", 0),
    "damping": _entry("joints", "damping", 0),
    "stiffness": _entry("joints", "stiffness", 0),
    "gain": _Attribute("actuators", lambda actuator: actuator.gainprm[0], _set_gain),
    **{
        f"pos_{axis}": _entry("bodies", "pos", index, least=-np.inf)
        for index, axis in enumerate("xyz")
    },
}
