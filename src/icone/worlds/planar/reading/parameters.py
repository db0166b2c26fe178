"""A model's fields per trial, and where its elements lie in the default pose."""

import copy
from functools import cached_property, lru_cache

import mujoco
import numpy as np

from icone.errors import IconeError, listing
from icone.worlds.arrays import Floats, Integers, Mask
from icone.worlds.rotations import rotation_matrices

XZ = slice(0, 3, 2)
"""The part of a vector that lies in the plane."""
SLACK = 1e-6
"""How far from zero a component may be that the plane has no room for."""

SHAPE_FIELDS = {"geom_pos", "geom_quat", "geom_size", "geom_friction", "geom_rgba"}
_DIRECT = SHAPE_FIELDS | {
    *("site_pos", "site_quat", "site_size", "jnt_range", "jnt_stiffness", "qpos_spring"),
    *("dof_damping", "actuator_gainprm", "actuator_gear", "actuator_ctrlrange"),
    # Bounds for MuJoCo's collision search, which this engine derives from the sizes.
    *("geom_aabb", "geom_rbound"),
    # These only look different, or are shortcuts of MuJoCo's own.
    *("site_rgba", "mat_rgba", "cam_pos", "cam_quat", "light_pos", "light_dir"),
    *("body_sameframe", "geom_sameframe", "site_sameframe"),
}
# MuJoCo works out further constants from these.
_DERIVING = {
    *("body_pos", "body_quat", "body_ipos", "body_iquat", "body_mass", "body_inertia"),
    *("jnt_pos", "jnt_axis", "dof_armature", "eq_data", "actuator_biasprm", "qpos0"),
}
_DERIVED = ("body_invweight0", "dof_invweight0", "eq_data", "actuator_biasprm")
_POSE = ("xpos", "xmat", "xquat", "xanchor", "xaxis")


class Parameters:
    """`parameters[name]` is [rows, ...] if trials differ in that field, and otherwise [1, ...]."""

    def __init__(self, model: mujoco.MjModel, rows: int) -> None:
        self.model, self.rows = model, rows
        self.varied: dict[str, Floats] = {}

    def vary(self, name: str) -> Floats:
        if name not in _DIRECT | _DERIVING:
            valid = listing(sorted(_DIRECT | _DERIVING), limit=99)
            raise IconeError(f"the planar engine cannot vary {name!r}; valid: {valid}")
        if name not in self.varied:
            self.varied[name] = self.given(name).repeat(self.rows, axis=0).astype(float)
        return self.varied[name]

    def given(self, name: str) -> Floats:
        return self.varied[name] if name in self.varied else getattr(self.model, name)[None]

    def __getitem__(self, name: str) -> Floats:
        """A field of the model, or of `MjData` in the default pose. Only once varying is over."""
        return self._constants[name] if name in _DERIVED + _POSE else self.given(name)

    def frames(self, prefix: str, bodies: Integers) -> tuple[Floats, Floats]:
        """The positions and axes of geoms ("geom_"), sites ("site_") or inertias ("body_i")."""
        axes = self.body_axes[:, bodies]
        offsets = np.einsum("...ij,...j->...i", axes, self[f"{prefix}pos"])
        return self["xpos"][:, bodies] + offsets, axes @ rotation_matrices(self[f"{prefix}quat"])

    @property
    def body_axes(self) -> Floats:
        return self["xmat"].reshape(-1, self.model.nbody, 3, 3)

    def refuse(self, kind: str, wrong: Mask, problem: str) -> None:
        """Raise for the first element that is wrong in any trial. Elements are the last axis."""
        if np.any(wrong):
            index = int(np.nonzero(np.atleast_1d(wrong))[-1][0])
            name = getattr(self.model, kind)(index).name
            raise refusal(f"{kind} {name!r}" if name else f"{kind} number {index}", problem)

    @cached_property
    def _constants(self) -> dict[str, Floats]:
        if self.varied.keys().isdisjoint(_DERIVING):
            return _standard_constants(self.model)
        model, found = copy.copy(self.model), []
        data = mujoco.MjData(model)
        for row in range(self.rows):
            for name, values in self.varied.items():
                getattr(model, name)[:] = values[row]
            mujoco.mj_setConst(model, data)
            found.append(_constants(model, data))
        return {name: np.concatenate([each[name] for each in found]) for name in found[0]}


def _constants(model: mujoco.MjModel, data: mujoco.MjData) -> dict[str, Floats]:
    data.qpos = model.qpos0
    mujoco.mj_kinematics(model, data)
    sources = dict.fromkeys(_DERIVED, model) | dict.fromkeys(_POSE, data)
    return {name: getattr(source, name)[None].copy() for name, source in sources.items()}


@lru_cache(maxsize=16)
def _standard_constants(model: mujoco.MjModel) -> dict[str, Floats]:
    return _constants(model, mujoco.MjData(model))


def refusal(element: str, problem: str) -> IconeError:
    return IconeError(f"the planar engine cannot simulate {element}: {problem}; use engine=mujoco")
