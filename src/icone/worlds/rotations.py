"""Orientations in three dimensions."""

import numpy as np

from icone.worlds.arrays import Floats


def rotation_matrices(quaternions: Floats) -> Floats:
    """[..., 3, 3] from MuJoCo's unit quaternions, [..., 4]."""
    scalar, vector = quaternions[..., 0, None, None], quaternions[..., None, 1:]
    cross = np.cross(np.eye(3), vector)
    matrices: Floats = np.eye(3) + 2 * scalar * cross + 2 * cross @ cross
    return matrices
