"""A model's welds and connects as a table."""

import mujoco
import numpy as np

from icone.worlds.planar.reading.parameters import SLACK
from icone.worlds.planar.reading.skeleton import Skeleton
from icone.worlds.planar.reading.softness import softness
from icone.worlds.planar.vectors.memory import Fields
from icone.worlds.rotations import rotation_matrices


def closures(skeleton: Skeleton) -> Fields:
    given, model = skeleton.parameters, skeleton.model
    active, weld = model.eq_active0.astype(bool), model.eq_type == int(mujoco.mjtEq.mjEQ_WELD)
    known = weld | (model.eq_type == int(mujoco.mjtEq.mjEQ_CONNECT))
    given.refuse("equality", active & ~known, "it is neither a weld nor a connect")

    data, by_site = given["eq_data"], model.eq_objtype == int(mujoco.mjtObj.mjOBJ_SITE)
    ends = []
    for side, elements in enumerate((model.eq_obj1id, model.eq_obj2id)):
        bodies, sites = elements * active, elements[by_site]
        bodies[by_site] = model.site_bodyid[sites]
        # A connect lists the first body's point first, and a weld the second's.
        fixed = np.where((weld == bool(side))[:, None], data[..., 0:3], data[..., 3:6])
        turned = np.where((weld & (side == 0))[:, None], data[..., 6:10], [1, 0, 0, 0])
        axes = given.body_axes[:, bodies]
        points = given["xpos"][:, bodies] + np.einsum("...ij,...j->...i", axes, fixed)
        axes = axes @ rotation_matrices(turned)
        if by_site.any():
            places = elements * by_site
            site_points, site_axes = given.frames("site_", model.site_bodyid)
            points = np.where(by_site[:, None], site_points[:, places], points)
            axes = np.where(by_site[:, None, None], site_axes[:, places], axes)
        links = skeleton.of_body[bodies]
        mobility = given["body_invweight0"][:, bodies]
        ends.append((links, skeleton.from_anchor(points, links), axes, mobility))
    (links, points, axes, mobility), (others, other_points, other_axes, other_mobility) = ends

    twist = other_axes @ axes.swapaxes(-1, -2)
    askew = active & weld & (twist[..., 1, 1] < 1 - SLACK)
    given.refuse("equality", askew, "it twists its bodies out of the x-z plane")
    mobility = np.maximum(mobility + other_mobility, 1e-15)
    return {
        "link": links[active],
        "other": others[active],
        "softness": softness(given, model.eq_solref, model.eq_solimp, 0)[active],
        "point": points[:, active],
        "other_point": other_points[:, active],
        "angle": np.arctan2(twist[..., 2, 0], twist[..., 0, 0])[:, active],
        "torque_scale": (data[..., 10] * weld)[:, active],
        "mobility": mobility[:, active, 0],
        "turn_mobility": mobility[:, active, 1],
    }
