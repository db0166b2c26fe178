"""A trial's shapes and poses, as the page draws them."""

from typing import TYPE_CHECKING, Any

import numpy as np

from icone.worlds import Floats
from icone.worlds.engine import Figure
from icone.worlds.mjcf import geom_types
from icone.worlds.recorder import colours_of

if TYPE_CHECKING:
    from mujoco import MjModel


def stage_of(figure: Figure) -> dict[str, Any]:
    """Each visible geom in the frame of its body, with MuJoCo's kinds and sizes."""
    model, colours, kinds = figure.model, colours_of(figure)[0], geom_types(figure.model)
    sizes, places, turns = (figure.parameter(f"geom_{f}")[0] for f in ("size", "pos", "quat"))
    moving = model.body_dofnum[model.body_weldid[model.geom_bodyid]] > 0
    # As in MuJoCo's viewer, groups from 3 on are left out, unless the robot has no others.
    visible = colours[:, 3] > 0
    if (visible & moving & (model.geom_group < 3)).any():
        visible &= ~moving | (model.geom_group < 3)
    shapes, meshes = [], {}
    for index in np.flatnonzero(visible):
        surface = {"mesh": _mesh, "sdf": _mesh, "hfield": _height_field}.get(kinds[index])
        key = surface and f"{kinds[index]}{model.geom_dataid[index]}"
        if surface and key not in meshes:
            vertices, faces = surface(model, model.geom_dataid[index])
            meshes[key] = {"vertices": rounded(vertices), "faces": faces.ravel().tolist()}
        arrays = {"size": sizes, "position": places, "quaternion": turns, "colour": colours}
        shape = {"kind": kinds[index], "body": int(model.geom_bodyid[index]), "mesh": key}
        shape |= {"moves": bool(moving[index])}
        shapes.append(shape | {name: rounded(rows[index]) for name, rows in arrays.items()})
    return {"shapes": shapes, "meshes": meshes}


def poses_of(figure: Figure) -> list[float]:
    """For each body its position, then its rotation matrix row by row."""
    return rounded(np.hstack([figure.body_positions[0], figure.body_rotations[0].reshape(-1, 9)]))


def rounded(values: Floats) -> list[float]:
    numbers: list[float] = (
        np.nan_to_num(values.astype(float)).clip(-1e9, 1e9).round(5).ravel().tolist()
    )
    return numbers


def _mesh(model: "MjModel", index: int) -> tuple[Floats, np.ndarray]:
    vertices = model.mesh_vert[model.mesh_vertadr[index] :][: model.mesh_vertnum[index]]
    return vertices, model.mesh_face[model.mesh_faceadr[index] :][: model.mesh_facenum[index]]


def _height_field(model: "MjModel", index: int) -> tuple[Floats, np.ndarray]:
    rows, columns = model.hfield_nrow[index], model.hfield_ncol[index]
    heights = model.hfield_data[model.hfield_adr[index] :][: rows * columns]
    x, y = np.meshgrid(np.linspace(-1, 1, columns), np.linspace(-1, 1, rows))
    vertices = np.column_stack([x.ravel(), y.ravel(), heights]) * model.hfield_size[index, :3]
    corners = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    return vertices, corners + np.array([0, 1, columns + 1, 0, columns + 1, columns])
