"""Small functions that models share. All of them pass NaN on."""

import numpy as np


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def truncate(value: float, bits: int) -> float:
    """Round towards zero, to `bits` binary places."""
    scale = 1 << bits
    return float(np.trunc(value * scale)) / scale


def fixed_point(value: float, bits: int, limit: float) -> float:
    """The value in a register that holds from −limit to one step below +limit."""
    return truncate(clamp(value, -limit, limit - 1 / (1 << bits)), bits)
