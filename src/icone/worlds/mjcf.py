"""Finding the elements of a compiled model. Importing this does not load MuJoCo."""

import copy
import math
from typing import TYPE_CHECKING

from icone.errors import IconeError, listing, unknown

if TYPE_CHECKING:
    from mujoco import MjModel

CONTACT_PREFIX = "icone:contact:"


def names(model: "MjModel", kind: str) -> list[str]:
    """The names of a model's bodies, joints, geoms, actuators or sensors; "" for none."""
    count = {"joint": "njnt"}.get(kind, f"n{kind}")
    return [getattr(model, kind)(index).name for index in range(getattr(model, count))]


def joint_name(model: "MjModel", index: int) -> str:
    return model.joint(index).name or f"joint{index}"


def geom_types(model: "MjModel") -> tuple[str, ...]:
    """Each geom's type, as MJCF spells it."""
    import mujoco

    types = (mujoco.mjtGeom(int(code)).name for code in model.geom_type)
    return tuple(name.removeprefix("mjGEOM_").lower() for name in types)


def hinge_addresses(model: "MjModel") -> list[int]:
    """Where the hinges' angles lie among the joint positions."""
    import mujoco

    return list(model.jnt_qposadr[model.jnt_type == int(mujoco.mjtJoint.mjJNT_HINGE)])


def find(model: "MjModel", kind: str, key: str | int) -> int:
    """The id of the element with this name. An id stands for itself."""
    import mujoco

    if isinstance(key, int):
        return key
    index: int = mujoco.mj_name2id(model, mujoco.mju_str2Type(kind), key)
    if index < 0:
        raise unknown(kind, key, filter(None, names(model, kind)))
    return index


def felt_bodies(model: "MjModel") -> list[str]:
    """The bodies whose contact force is measured, each by one of the model's last sensors."""
    sensors = names(model, "sensor")
    return [
        name.removeprefix(CONTACT_PREFIX) for name in sensors if name.startswith(CONTACT_PREFIX)
    ]


def contact_slot(model: "MjModel", body: str) -> int:
    """A body's place among the felt bodies."""
    felt = felt_bodies(model)
    if body not in felt:
        raise IconeError(f"this world does not feel contacts of {body!r}; valid: {listing(felt)}")
    return felt.index(body)


def with_timestep(model: "MjModel", period: float) -> "MjModel":
    """A copy whose physics step divides the control period, and is no longer than before."""
    fitted = copy.copy(model)
    fitted.opt.timestep = period / math.ceil(period / model.opt.timestep * (1 - 1e-9))
    return fitted
