"""The pose in which a robot stands: given, from a keyframe, or found by trying."""

import copy
import itertools
import math
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase

import mujoco
import numpy as np

from icone.errors import IconeError, unknown
from icone.worlds.arrays import Floats
from icone.worlds.fitting.crouch import Leg, crouched, legs_of
from icone.worlds.fitting.ground import put_down
from icone.worlds.fitting.joints import limb_joints
from icone.worlds.mjcf import joint_name, names
from icone.worlds.robot_neurons import servo_joints
from icone.worlds.stance import solid_geoms, stance_of

SEARCH = "search"
_USUAL_KEYS = ("home", "stand", "standing", "rest")
_HEIGHTS = (0.6, 0.5, 0.7, 0.4, 0.8, 0.3)
"""Of the hips above the feet, as shares of a leg's length."""
_SECONDS = 1.0


def usual_keyframe(model: mujoco.MjModel) -> str | None:
    keys = names(model, "key")
    # `<size nkey>` reserves blank ones.
    own = [key for key in keys if key or (keyframe_pose(model, key) != model.qpos0).any()]
    return next(iter([key for key in _USUAL_KEYS if key in keys] + own), None)


def keyframe_pose(model: mujoco.MjModel, name: str) -> Floats:
    keys = names(model, "key")
    if name not in keys:
        raise unknown("keyframe", name, [*keys, SEARCH])
    return np.array(model.key_qpos[keys.index(name)])


def given_pose(model: mujoco.MjModel, pose: Mapping[str, float]) -> Floats:
    positions = np.array(model.qpos0)
    joints = {joint_name(model, joint): joint for joint in limb_joints(model)}
    for key, value in pose.items():
        matches = [key] if key in joints else [name for name in joints if fnmatchcase(name, key)]
        if not matches:
            raise unknown("joint", key, joints)
        for name in matches:
            low, high = model.jnt_range[joints[name]]
            if model.jnt_limited[joints[name]] and not low - 1e-3 <= value <= high + 1e-3:
                raise IconeError(f"{name} cannot rest at {value:g}; valid: {low:.3g} to {high:.3g}")
            positions[model.jnt_qposadr[joints[name]]] = value
    return put_down(model, _within_ranges(model, positions))


def searched_pose(model: mujoco.MjModel) -> tuple[Floats, bool]:
    """The first likely pose in which it stands, or else its own; and whether it stands."""
    ghost, legs = _without_self_contact(model), legs_of(model)
    for candidate in _candidates(model, legs):
        positions = put_down(model, _rounded(model, candidate))
        if _stands(ghost, positions, legs):
            return positions, True
    return put_down(model, _rounded(model, model.qpos0)), False


def _candidates(model: mujoco.MjModel, legs: list[Leg]) -> Iterator[Floats]:
    # A straight leg cannot lift its foot, but a biped balances best on straight legs.
    straight = all(np.linalg.norm(leg.span) > 0.8 * leg.length for leg in legs)
    possible = np.array_equal(_within_ranges(model, model.qpos0), model.qpos0)
    if len(legs) < 3 or (possible and not straight):
        yield model.qpos0
    for tucked, height in itertools.product((False, True), _HEIGHTS) if legs else ():
        if (positions := crouched(model, legs, height, tucked)) is not None:
            yield positions
    yield model.qpos0
    middle = np.array(model.qpos0)
    limited = [joint for joint in limb_joints(model) if model.jnt_limited[joint]]
    middle[model.jnt_qposadr[limited]] = model.jnt_range[limited].mean(axis=1)
    yield middle


def _stands(model: mujoco.MjModel, positions: Floats, legs: list[Leg]) -> bool:
    """Whether it stays level and on its feet, with its servos holding the pose."""
    stance, data = stance_of(model, positions), mujoco.MjData(model)
    data.qpos[:] = positions
    for actuator, joint in servo_joints(model).items():
        gear = model.actuator_gear[model.actuator_outadr[actuator], 0]
        data.ctrl[model.actuator_ctrladr[actuator]] = gear * positions[model.jnt_qposadr[joint]]
    mujoco.mj_step(model, data, math.ceil(_SECONDS / model.opt.timestep))
    touching = set(model.geom_bodyid[data.contact.geom].ravel()) - {0}
    up = data.xmat[stance.trunk].reshape(3, 3) @ stance.axes[:, 2]
    sunk = stance.ground + stance.height - data.subtree_com[stance.trunk, 2]
    carriers = model.body_weldid[stance.feet]
    return bool(
        touching <= set(stance.feet)
        and stance.trunk not in carriers
        and (len(legs) < 3 or all(leg.body in carriers for leg in legs))
        and up[2] > math.cos(math.radians(15))
        and sunk < 0.25 * stance.height
        and not data.warning.number.any()
    )


def _without_self_contact(model: mujoco.MjModel) -> mujoco.MjModel:
    """Which links overlap at rest is known only once the pose is."""
    ghost, solid = copy.copy(model), solid_geoms(model)
    ghost.geom_contype[:] = solid & (model.geom_bodyid > 0)
    ghost.geom_conaffinity[:] = solid & (model.geom_bodyid == 0)
    ghost.body_contype[:] = ghost.body_conaffinity[:] = 1
    return ghost


def _rounded(model: mujoco.MjModel, positions: Floats) -> Floats:
    """To numbers that are short enough for an experiment file."""
    positions = _within_ranges(model, positions)
    places = model.jnt_qposadr[limb_joints(model)]
    positions[places] = positions[places].round(3)
    return _within_ranges(model, positions)


def _within_ranges(model: mujoco.MjModel, positions: Floats) -> Floats:
    positions = np.array(positions)
    limited = [joint for joint in limb_joints(model) if model.jnt_limited[joint]]
    places = model.jnt_qposadr[limited]
    positions[places] = np.clip(positions[places], *model.jnt_range[limited].T)
    return positions
