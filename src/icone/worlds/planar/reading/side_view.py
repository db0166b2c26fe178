"""Geoms and sites as outlines in the x-z plane."""

import mujoco
import numpy as np

from icone.worlds.arrays import Floats, Mask
from icone.worlds.planar.reading.parameters import SLACK, XZ, Parameters

_Geom = mujoco.mjtGeom
PLANE, BOX = int(_Geom.mjGEOM_PLANE), int(_Geom.mjGEOM_BOX)
SPHERE, CAPSULE = int(_Geom.mjGEOM_SPHERE), int(_Geom.mjGEOM_CAPSULE)
CYLINDER = int(_Geom.mjGEOM_CYLINDER)
ENDLESS = 1e6


class SideView:
    """Geoms or sites seen from the side, as rectangles with a rim. Arrays are [trials, n, ...]."""

    def __init__(self, parameters: Parameters, prefix: str) -> None:
        model = parameters.model
        kinds, sizes = getattr(model, f"{prefix}type"), parameters[f"{prefix}size"]
        self.centres, axes = parameters.frames(prefix, getattr(model, f"{prefix}bodyid"))
        box, plane, sphere = kinds == BOX, kinds == PLANE, kinds == SPHERE
        rod = (kinds == CAPSULE) | (kinds == CYLINDER)
        sideways = np.abs(axes[..., 1, :])
        wheel, flat = sideways[..., 2] > 1 - SLACK, sideways[..., 2] < SLACK

        # Of a box, the two axes that lie in the plane; of the others, z.
        first = np.where(box, np.where(sideways[..., 0] > 0.5, 1, 0), 2)
        second = np.where(wheel, 1, 2)
        along = (axes[..., XZ, :] * (first[..., None, None] == np.arange(3))).sum(axis=-1)
        along = np.where(plane[:, None], along[..., ::-1] * [1, -1], along)
        self.headings: Floats = np.where(((wheel | sphere) & ~box)[..., None], [1, 0], along)
        sides = [
            (sizes * (axis[..., None] == np.arange(3))).sum(axis=-1) for axis in (first, second)
        ]
        halves = np.stack([sides[0] * box + sizes[..., 1] * rod * ~wheel, sides[1] * box], axis=-1)
        self.halves: Floats = halves
        self.radii: Floats = sizes[..., 0] * (rod | sphere)
        round_widths = self.radii * (kinds != CYLINDER) + sizes[..., 1] * rod * wheel
        widths = np.where(box, (sizes * sideways).sum(axis=-1), round_widths)
        widths = np.where(plane, np.where(wheel, -np.inf, ENDLESS), widths)
        self.spans: Floats = self.centres[..., 1:2] + widths[..., None] * [-1, 1]
        """Their least and greatest y. That of a side wall overlaps nothing."""
        self.prisms: Mask = box | plane | (rod & wheel)
        """Whether they touch along a line across the plane."""
        self.possible: Mask = (
            sphere
            | (box & (sideways.max(axis=-1) > 1 - SLACK))
            | ((rod | plane) & wheel)
            | (((kinds == CAPSULE) | plane) & flat)
        )
