"""Turning a robot so that it faces along x, with z up."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import mujoco
import numpy as np

from icone.errors import IconeError
from icone.worlds.arrays import Floats
from icone.worlds.stance import posed, trunk_of

if TYPE_CHECKING:
    from icone.worlds.robot import Robot


def orient(
    spec: mujoco.MjSpec, model: mujoco.MjModel, robot: "Robot", guess: bool
) -> Iterator[str]:
    """`guess` is whether an axis that the robot leaves open follows from its shape."""
    trunk = trunk_of(model)
    data = posed(model, model.qpos0)
    guess = guess and _has_limbs(model)
    points = data.xpos[model.body_rootid == trunk] - data.xpos[trunk]
    up = robot.up or ("y" if guess and _hangs_along_y(points) else "z")
    level = [axis for axis in "xyz" if axis != up[-1]]
    across = guess and _asymmetry(points, level[0]) < 0.5 * _asymmetry(points, level[1]) - 1e-3
    forward = robot.forward or level[across]
    if forward[-1] == up[-1]:
        raise IconeError(f"forward cannot be {forward} when up is {up}; valid: {', '.join(level)}")
    if (forward, up) == ("x", "z"):
        return
    ahead, above = _vector(forward), _vector(up)
    turn, body = np.empty(4), spec.bodies[trunk]
    mujoco.mju_mat2Quat(turn, np.stack([ahead, np.cross(above, ahead), above]).ravel())
    mujoco.mju_mulQuat(body.quat, turn, model.body_quat[trunk])
    body.alt.type = mujoco.mjtOrientation.mjORIENTATION_QUAT
    yield f"Turned it, taking the file's {forward} as forward and its {up} as up."


def _has_limbs(model: mujoco.MjModel) -> bool:
    """Whether its joints branch. An arm has no left and right, and no legs to show what is down."""
    parents = model.dof_parentid[model.dof_parentid >= 0]
    return len(set(parents)) < len(parents)


def _hangs_along_y(points: Floats) -> bool:
    _, y, z = points.min(axis=0) + points.max(axis=0)
    return bool(-y > 0.2 * np.ptp(points, axis=0).max() and -y > -z and _is_even(points))


def _is_even(points: Floats) -> bool:
    """Whether it has a left and a right along another axis than y."""
    return min(_asymmetry(points, "x"), _asymmetry(points, "z")) < 0.5 * _asymmetry(points, "y")


def _asymmetry(points: Floats, axis: str) -> float:
    """How far the mirrored points lie from the points, as a share of their extent."""
    mirrored = points * (1 - 2 * _vector(axis))
    gaps = np.linalg.norm(points[:, None] - mirrored, axis=2).min(axis=1)
    return float(gaps.mean() / (np.ptp(points, axis=0).max() or 1.0))


def _vector(axis: str) -> Floats:
    vector: Floats = np.eye(3)["xyz".index(axis[-1])] * (-1 if axis[0] == "-" else 1)
    return vector
