"""MuJoCo's `solref` and `solimp`, as the records that the kernels read."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from icone.worlds.arrays import Floats
from icone.worlds.planar.kernels.records import Softness
from icone.worlds.planar.reading.parameters import Parameters
from icone.worlds.planar.reading.support import changed_flags
from icone.worlds.planar.vectors.memory import layout


def softness(
    parameters: Parameters, solref: Floats, solimp: Floats, margin: ArrayLike
) -> NDArray[Any]:
    first, last, middle = np.clip(solimp[:, [0, 1, 3]], 1e-4, 1 - 1e-4).T
    time, ratio = solref.T
    direct = time <= 0
    shortest = (
        2 * parameters.model.opt.timestep * ("refsafe" not in changed_flags(parameters.model))
    )
    rate = 1 / np.where(direct, 1, np.maximum(time, shortest))
    flat = solimp[:, 2] <= 0

    result = np.zeros(len(solref), layout(Softness))
    result["stiffness"] = (
        np.where(direct, -time, (rate / np.where(direct, 1, ratio)) ** 2) / last**2
    )
    result["damping"] = np.where(direct, -ratio, 2 * rate) / last
    result["first_impedance"] = np.where(flat, (first + last) / 2, first)
    result["last_impedance"] = last
    result["per_width"] = 1 / np.where(flat, np.inf, solimp[:, 2])
    result["midpoint"], result["curved"], result["margin"] = middle, solimp[:, 4] > 1, margin
    return result
