"""Bending the legs so that the feet are level, below the hips."""

from typing import NamedTuple

import mujoco
import numpy as np

from icone.worlds.arrays import Floats, Integers
from icone.worlds.fitting.joints import is_last, limb_joints, wheels
from icone.worlds.stance import posed

_MARGIN = 0.25
"""The share of a joint's range that stays free at each end."""
_SPRAWL = 0.6
"""A foot is at most this share of its leg's length to the side of the hip."""
_FIRST_BEND = (0.3, 0.0, -1.0)
"""Where a straight leg's foot goes first. It lies in the mirror, so both sides bend alike."""


class Leg(NamedTuple):
    joints: Integers
    body: int
    tip: Floats
    """In the frame of that body."""
    hip: Floats
    span: Floats
    """From the hip to the tip, in the file's own pose."""
    length: float


def legs_of(model: mujoco.MjModel) -> list[Leg]:
    """The limbs that end about as low as the lowest does."""
    data, joints, rolling = posed(model, model.qpos0), limb_joints(model), wheels(model)
    ends = [joint for joint in joints if is_last(model, joint) and joint not in rolling]
    limbs = [_leg(model, data, _chain(model, end, joints)) for end in ends]
    lowest = min((limb.hip[2] + limb.span[2] for limb in limbs), default=0.0)
    return [limb for limb in limbs if limb.hip[2] + limb.span[2] < lowest + limb.length / 4]


def crouched(model: mujoco.MjModel, legs: list[Leg], share: float, tucked: bool) -> Floats | None:
    """The pose with the feet this share of a leg's length below the hips, if they get there.

    `tucked` feet are neither ahead of their hips nor behind them.
    """
    data = posed(model, model.qpos0)
    level = np.mean([leg.hip[2] - share * leg.length for leg in legs])
    # Feet that all trail their hips would leave the front legs to carry everything.
    lead = np.mean([leg.span for leg in legs], axis=0) * (1, 0, 0)
    for leg in legs:
        aside = float(np.linalg.norm((span := leg.span - lead)[:2]))
        goal = leg.hip + span * min(1.0, _SPRAWL * leg.length / (aside or 1.0))
        goal[0], goal[2] = leg.hip[0] if tucked else goal[0], level
        _reach(model, data, leg, goal)
        if abs(_tip(data, leg)[2] - level) > 0.02 * leg.length:
            return None
    return np.array(data.qpos)


def _reach(model: mujoco.MjModel, data: mujoco.MjData, leg: Leg, goal: Floats) -> None:
    """Damped least squares, in which the height counts most."""
    places, weights = model.jnt_qposadr[leg.joints], np.array([1.0, 1.0, 4.0]) / leg.length
    low, high = np.where(model.jnt_limited[leg.joints], model.jnt_range[leg.joints].T, [[-3], [3]])
    low, high = low + _MARGIN * (high - low), high - _MARGIN * (high - low)
    jacobian = np.zeros((3, model.nv))
    for attempt in range(40):
        mujoco.mj_jac(model, data, jacobian, None, _tip(data, leg), leg.body)
        slopes = weights[:, None] * jacobian[:, model.jnt_dofadr[leg.joints]]
        damped = slopes.T @ slopes + 0.05 * np.eye(len(places))
        change = np.linalg.solve(damped, slopes.T @ (weights * (goal - _tip(data, leg))))
        if not attempt:
            change[:] = 0
            change[-1] = 0.5 * np.sign(np.dot(_FIRST_BEND, slopes[:, -1] / weights))
        change /= max(1.0, 2 * np.abs(change).max())
        data.qpos[places] = np.clip(data.qpos[places] + change, low, high)
        mujoco.mj_kinematics(model, data)
        mujoco.mj_comPos(model, data)


def _chain(model: mujoco.MjModel, end: int, joints: list[int]) -> Integers:
    """The joints from where the limb branches off to its end."""
    chain = [end]
    while (above := model.dof_parentid[model.jnt_dofadr[chain[0]]]) >= 0:
        if model.dof_jntid[above] not in joints or (model.dof_parentid == above).sum() > 1:
            break
        chain.insert(0, model.dof_jntid[above])
    return np.array(chain)


def _leg(model: mujoco.MjModel, data: mujoco.MjData, joints: Integers) -> Leg:
    body, anchors = int(model.jnt_bodyid[joints[-1]]), data.xanchor[joints]
    ends = [anchors[-1]]
    for geom in np.flatnonzero(model.body_weldid[model.geom_bodyid] == body):
        centre, halves = model.geom_aabb[geom].reshape(2, 3)
        along = np.eye(3)[halves.argmax()] * (halves.max() - np.median(halves))
        rotation = data.geom_xmat[geom].reshape(3, 3)
        ends += [data.geom_xpos[geom] + rotation @ (centre + end) for end in (along, -along)]
    tip = max(ends, key=lambda end: float(np.linalg.norm(end - anchors[-1])))
    length = np.linalg.norm(np.diff([*anchors, tip], axis=0), axis=1).sum()
    own = (tip - data.xpos[body]) @ data.xmat[body].reshape(3, 3)
    return Leg(joints, body, own, anchors[0].copy(), tip - anchors[0], float(length) or 1.0)


def _tip(data: mujoco.MjData, leg: Leg) -> Floats:
    tip: Floats = data.xpos[leg.body] + data.xmat[leg.body].reshape(3, 3) @ leg.tip
    return tip
