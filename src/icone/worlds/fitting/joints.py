"""Completing the joints of a URDF robot, and telling the kinds of joint apart."""

from collections.abc import Iterator

import mujoco
import numpy as np

from icone.errors import listing
from icone.worlds.stance import posed, trunk_of

_Joint = mujoco.mjtJoint


def float_base(spec: mujoco.MjSpec) -> Iterator[str]:
    for root in spec.worldbody.bodies[:1]:
        if not root.joints:
            root.add_freejoint()
            yield f"Gave {root.name} a floating base."


def split_balls(spec: mujoco.MjSpec) -> Iterator[str]:
    """Servos and angle sensors work on one axis."""
    balls = [joint for joint in spec.joints if joint.type == _Joint.mjJNT_BALL]
    names = [ball.name for ball in balls]
    for ball, name in zip(balls, names, strict=True):
        for label, axis in zip("xyz", np.eye(3), strict=True):
            ball.parent.add_joint(name=f"{name}_{label}", axis=axis, pos=ball.pos)
        spec.delete(ball)
    if names:
        yield f"Made three hinges of each ball joint: {listing(names, 4)}."


def limb_joints(model: mujoco.MjModel) -> list[int]:
    """The hinges and slides, less those by which the trunk travels or that follow another joint."""
    single = np.isin(model.jnt_type, [int(_Joint.mjJNT_HINGE), int(_Joint.mjJNT_SLIDE)])
    single[model.eq_obj1id[model.eq_type == int(mujoco.mjtEq.mjEQ_JOINT)]] = False
    on_trunk = model.jnt_bodyid == trunk_of(model)
    if (on_trunk & (model.jnt_type == int(_Joint.mjJNT_SLIDE))).sum() > 1:
        single &= ~on_trunk
    return list(map(int, np.flatnonzero(single)))


def is_hinge(model: mujoco.MjModel, joint: int) -> bool:
    return bool(model.jnt_type[joint] == int(_Joint.mjJNT_HINGE))


def is_last(model: mujoco.MjModel, joint: int) -> bool:
    """Whether it carries no other joint."""
    return model.jnt_dofadr[joint] not in model.dof_parentid


def wheels(model: mujoco.MjModel) -> list[int]:
    """The endless hinges whose shapes are all centred on their axis."""
    data, found = posed(model, model.qpos0), []
    for joint in limb_joints(model):
        geoms = model.body_weldid[model.geom_bodyid] == model.jnt_bodyid[joint]
        levers = np.cross(data.geom_xpos[geoms] - data.xanchor[joint], data.xaxis[joint])
        centred = np.linalg.norm(levers, axis=1) < 0.05 * model.geom_rbound[geoms]
        endless = is_hinge(model, joint) and not model.jnt_limited[joint]
        if endless and is_last(model, joint) and geoms.any() and centred.all():
            found.append(joint)
    return found


def limb_length(model: mujoco.MjModel) -> float:
    """The longest way from a limb's first joint, through its others, to its far end."""
    data = posed(model, model.qpos0)
    lengths = np.zeros(model.nbody)
    anchors = np.full((model.nbody, 3), np.nan)
    for joint in limb_joints(model):
        body = model.jnt_bodyid[joint]
        above = model.body_weldid[model.body_parentid[body]]
        anchors[body] = data.xanchor[joint]
        lengths[body] = lengths[above] + np.nan_to_num(
            np.linalg.norm(anchors[body] - anchors[above])
        )
    carriers = model.body_weldid[model.geom_bodyid]
    ends = np.linalg.norm(data.geom_xpos - anchors[carriers], axis=1) + model.geom_rbound
    return float(np.nanmax([*lengths, *(lengths[carriers] + ends)])) or 0.1
