"""The floor, the terrain on it, and putting a robot down."""

import math
from collections.abc import Iterator

import mujoco
import numpy as np

from icone.errors import listing
from icone.worlds.arrays import Floats
from icone.worlds.stance import Stance, solid_geoms, stance_of

BUMPS = "icone:bumps"
_BUMP_CELLS = 256
_COLOUR = (0.8, 0.75, 0.65, 1.0)


def has_ground(model: mujoco.MjModel) -> bool:
    """Whether there is anything solid that never moves."""
    return bool((solid_geoms(model) & (model.body_weldid[model.geom_bodyid] == 0)).any())


def add_floor(spec: mujoco.MjSpec, model: mujoco.MjModel, level: float) -> None:
    name = "" if spec.geom("floor") else "floor"
    _add(
        spec, model, name=name, type=mujoco.mjtGeom.mjGEOM_PLANE, size=(0, 0, 1), pos=(0, 0, level)
    )


def floor_level(model: mujoco.MjModel) -> float | None:
    """The z of the highest level plane."""
    level = (model.geom_type == int(mujoco.mjtGeom.mjGEOM_PLANE)) & solid_geoms(model)
    level &= (model.geom_bodyid == 0) & ~model.geom_quat[:, 1:3].any(axis=1)
    return float(model.geom_pos[level, 2].max()) if level.any() else None


def add_bumps(spec: mujoco.MjSpec, model: mujoco.MjModel, stance: Stance, height: float) -> None:
    """Random heights, as far apart as the robot is high."""
    half = _BUMP_CELLS * max(stance.height, height) / 2
    spec.add_hfield(
        name=BUMPS,
        nrow=_BUMP_CELLS,
        ncol=_BUMP_CELLS,
        size=(half, half, height, height),
        userdata=np.random.default_rng(0).random(_BUMP_CELLS**2),
    )
    place = 0, 0, floor_level(model) or 0.0
    _add(spec, model, name=BUMPS, type=mujoco.mjtGeom.mjGEOM_HFIELD, hfieldname=BUMPS, pos=place)


def add_slope(spec: mujoco.MjSpec, model: mujoco.MjModel, start: float, degrees: float) -> None:
    half = math.radians(degrees) / 2
    _add(
        spec,
        model,
        type=mujoco.mjtGeom.mjGEOM_PLANE,
        size=(0, 0, 1),
        pos=(start, 0, floor_level(model) or 0.0),
        quat=(math.cos(half), 0, -math.sin(half), 0),
    )


def lifted(model: mujoco.MjModel, positions: Floats, trunk: int, rise: float) -> Floats:
    """The pose with the trunk higher, if it has a joint that allows this."""
    positions = positions.copy()
    for joint in np.flatnonzero(model.jnt_bodyid == trunk):
        kind, address = mujoco.mjtJoint(int(model.jnt_type[joint])), model.jnt_qposadr[joint]
        if kind == mujoco.mjtJoint.mjJNT_FREE:
            positions[address + 2] += rise
        elif kind == mujoco.mjtJoint.mjJNT_SLIDE and model.jnt_axis[joint, 2] == 1:
            positions[address] += rise
    return positions


def put_down(model: mujoco.MjModel, positions: Floats) -> Floats:
    """The pose with the lowest point on the floor, if there is one."""
    level, stance = floor_level(model), stance_of(model, positions)
    return lifted(model, positions, stance.trunk, 0.0 if level is None else level - stance.ground)


def exclude_overlaps(spec: mujoco.MjSpec, model: mujoco.MjModel, rest: Floats) -> Iterator[str]:
    """Links that overlap at rest would push each other apart for ever."""
    data = mujoco.MjData(model)
    data.qpos[:] = rest
    mujoco.mj_fwdPosition(model, data)
    touching = np.unique(np.sort(model.geom_bodyid[data.contact.geom], axis=1), axis=0)
    pairs = [[spec.bodies[body].name for body in pair] for pair in touching if pair[0]]
    for first, second in pairs:
        spec.add_exclude(bodyname1=first, bodyname2=second)
    if pairs:
        yield f"Let links that overlap at rest pass: {listing(map(' with '.join, pairs), 3)}."


def _add(spec: mujoco.MjSpec, model: mujoco.MjModel, **attributes: object) -> None:
    """A geom that all solid geoms collide with."""
    kinds = int(np.bitwise_or.reduce(model.geom_contype | model.geom_conaffinity))
    spec.worldbody.add_geom(contype=kinds, conaffinity=kinds, condim=3, rgba=_COLOUR, **attributes)
