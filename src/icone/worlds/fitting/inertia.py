"""Mending the masses and inertias that no real body could have."""

from collections.abc import Iterator

import mujoco
import numpy as np

from icone.errors import listing
from icone.worlds.arrays import Floats

_LEAST_MASS_SHARE = 1e-3
_RADIUS_SHARE = 0.15
"""Of the longest link: the radius of gyration of a body that gives none."""


def mend_inertias(spec: mujoco.MjSpec) -> Iterator[str]:
    bodies = spec.bodies[1:]
    least = _LEAST_MASS_SHARE * (sum(body.mass for body in bodies) or 1.0)
    longest = max((float(np.linalg.norm(body.pos)) for body in bodies), default=0.0)
    radius = _RADIUS_SHARE * (longest or 0.1)
    massless, invalid = [], []
    for body in bodies:
        if body.mass < 0 or (body.joints and not has_mass(body)):
            massless.append(body.name)
            body.mass = least
            body.ipos = np.nan_to_num(body.ipos)
            _set_inertia(body, np.eye(3) * least * radius**2)
        elif body.explicitinertial:
            moments, axes = np.linalg.eigh(_inertia(body))
            if moments[0] <= 0 < body.mass:
                moments[:] = body.mass * radius**2
            elif (lack := moments[2] - moments[0] - moments[1]) > 0 or moments[0] < 0:
                moments[:2] = np.maximum(moments[:2] + 0.51 * lack, 0)
            else:
                continue
            invalid.append(body.name)
            _set_inertia(body, axes * moments @ axes.T)
    if massless:
        yield f"Gave {least:.2g} kg to the moving links without mass: {listing(massless, 4)}."
    if invalid:
        yield f"Mended the impossible inertia of {listing(invalid, 4)}."


def has_mass(body: mujoco.MjsBody) -> bool:
    """Its own, its shapes', or that of a link fixed to it."""
    own = body.mass > 0 if body.explicitinertial else bool(body.geoms)
    return own or any(has_mass(child) for child in body.bodies if not child.joints)


def _inertia(body: mujoco.MjsBody) -> Floats:
    if np.isnan(body.fullinertia[0]):
        return np.diag(body.inertia)
    xx, yy, zz, xy, xz, yz = body.fullinertia
    return np.array([[xx, xy, xz], [xy, yy, yz], [xz, yz, zz]])


def _set_inertia(body: mujoco.MjsBody, tensor: Floats) -> None:
    body.explicitinertial = True
    if np.isnan(body.fullinertia[0]):
        body.inertia = np.diag(tensor)
    else:
        body.fullinertia = tensor[(0, 1, 2, 0, 0, 1), (0, 1, 2, 1, 2, 2)]
