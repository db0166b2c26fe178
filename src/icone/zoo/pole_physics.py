"""Two poles on a cart: Wieland's equations of motion, integrated by Runge-Kutta."""

import math

import numpy as np

from icone.jit import kernel
from icone.worlds.arrays import Floats, Mask

GRAVITY = 9.8
CART_MASS = 1.0
POLE_MASSES = 0.1, 0.01
HALF_LENGTHS = 0.5, 0.05
HINGE_FRICTION = 2e-6
SUBSTEPS = 2


@kernel
def advance(states: Floats, forces: Floats, active: Mask, seconds: float) -> None:
    """Move each active row on: the cart, long pole and short pole, each as position and speed."""
    slopes, probe, dt = np.empty((4, 6)), np.empty(6), seconds / SUBSTEPS
    for row in range(len(states)):
        state = states[row]
        for _ in range(SUBSTEPS if active[row] else 0):
            _slope(state, forces[row], slopes[0])
            for stage in range(1, 4):
                for i in range(6):
                    probe[i] = state[i] + (dt if stage == 3 else dt / 2) * slopes[stage - 1, i]
                _slope(probe, forces[row], slopes[stage])
            for i in range(6):
                inner = slopes[1, i] + slopes[2, i]
                state[i] += dt / 6 * (slopes[0, i] + 2 * inner + slopes[3, i])


@kernel(forceinline=True)
def _slope(state: Floats, force: float, slope: Floats) -> None:
    mass = CART_MASS
    for pole in range(2):
        angle, speed = state[2 + 2 * pole], state[3 + 2 * pole]
        weight, length = POLE_MASSES[pole], HALF_LENGTHS[pole]
        sin, cos = math.sin(angle), math.cos(angle)
        toppling = GRAVITY * sin - HINGE_FRICTION * speed / (weight * length)
        force += weight * (length * speed**2 * sin - 0.75 * cos * toppling)
        mass += weight * (1 - 0.75 * cos**2)
        # Both are needed again once the cart's acceleration is known.
        slope[2 + 2 * pole], slope[3 + 2 * pole] = cos, toppling
    slope[0], slope[1] = state[1], force / mass
    for pole in range(2):
        cos, toppling = slope[2 + 2 * pole], slope[3 + 2 * pole]
        slope[2 + 2 * pole] = state[3 + 2 * pole]
        slope[3 + 2 * pole] = 0.75 * (toppling - slope[1] * cos) / HALF_LENGTHS[pole]
