"""How a model stands in a pose: its trunk, its feet and its height."""

from typing import NamedTuple

import mujoco
import numpy as np

from icone.worlds.arrays import Floats, Integers, Mask

_Geom = mujoco.mjtGeom
_NEAR_GROUND = 0.2
"""A foot reaches at least this low, as a share of the height of the centre of mass."""


class Stance(NamedTuple):
    """Forward is the world's x axis in the pose, left is y and up is z."""

    trunk: int
    axes: Floats
    """The columns are forward, left and up, in the trunk's own frame."""
    centre: Floats
    """The robot's centre of mass, in the trunk's own frame."""
    ground: float
    """The z of the robot's lowest point."""
    height: float
    """Of the centre of mass, above that point."""
    feet: Integers
    soles: Floats
    """The lowest point of each body, in its own frame; its origin if it has nothing solid."""


def stance_of(model: mujoco.MjModel, positions: Floats) -> Stance:
    data = posed(model, positions)
    trunk = trunk_of(model)
    rotations = data.xmat.reshape(-1, 3, 3)
    lowest = data.xpos.copy()
    depths = np.full(model.nbody, np.inf)
    for geom in np.flatnonzero(
        solid_geoms(model) & (model.body_rootid == trunk)[model.geom_bodyid]
    ):
        body, point = model.geom_bodyid[geom], _lowest_point(model, data, int(geom))
        if point[2] < depths[body]:
            lowest[body], depths[body] = point, point[2]
    centre = data.subtree_com[trunk]
    ground = float(min(depths.min(), centre[2]))
    height = float(centre[2]) - ground
    return Stance(
        trunk=trunk,
        axes=rotations[trunk].T.copy(),
        centre=(centre - data.xpos[trunk]) @ rotations[trunk],
        ground=ground,
        height=height,
        feet=_feet(model, depths - ground, _NEAR_GROUND * height),
        soles=np.einsum("bi,bij->bj", lowest - data.xpos, rotations),
    )


def trunk_of(model: mujoco.MjModel) -> int:
    """The root of the tree of bodies with the most joints."""
    return int(np.bincount(model.body_rootid[model.jnt_bodyid], minlength=1).argmax())


def solid_geoms(model: mujoco.MjModel) -> Mask:
    """Which geoms can collide."""
    solid: Mask = (model.geom_contype | model.geom_conaffinity) != 0
    solid[model.pair_geom1] = solid[model.pair_geom2] = True
    return solid


def posed(model: mujoco.MjModel, positions: Floats) -> mujoco.MjData:
    """The poses of all bodies and geoms, for these joint positions."""
    data = mujoco.MjData(model)
    data.qpos[:] = positions
    mujoco.mj_kinematics(model, data)
    mujoco.mj_comPos(model, data)
    return data


def _feet(model: mujoco.MjModel, heights: Floats, reach: float) -> Integers:
    """The bodies near the ground, less those that carry a foot clearly below themselves."""
    feet = heights <= reach
    for body in np.flatnonzero(feet):
        above = model.body_parentid[body]
        while above:
            feet[above] &= heights[above] <= heights[body] + reach / 20
            above = model.body_parentid[above]
    return np.flatnonzero(feet)


def _lowest_point(model: mujoco.MjModel, data: mujoco.MjData, geom: int) -> Floats:
    rotation, size = data.geom_xmat[geom].reshape(3, 3), model.geom_size[geom]
    down = -rotation[2].round(12)
    match _Geom(int(model.geom_type[geom])):
        case _Geom.mjGEOM_SPHERE | _Geom.mjGEOM_CAPSULE:
            point = size[0] * down + (0, 0, size[1] * np.sign(down[2]))
        case _Geom.mjGEOM_CYLINDER:
            rim = size[0] * down[:2] / (np.linalg.norm(down[:2]) or 1.0)
            point = np.append(rim, size[1] * np.sign(down[2]))
        case _Geom.mjGEOM_ELLIPSOID:
            point = size**2 * down / np.linalg.norm(size * down)
        case _Geom.mjGEOM_MESH:
            mesh = model.geom_dataid[geom]
            vertices = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
            point = vertices[np.argmax(vertices @ down)]
        case _:
            point = size * np.sign(down)
    lowest: Floats = data.geom_xpos[geom] + rotation @ point
    return lowest
