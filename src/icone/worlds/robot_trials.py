"""What makes a robot's trials differ from the start: its pose, its ground and its parameters."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase

import numpy as np

from icone.errors import IconeError, unknown
from icone.worlds.engine import Engine
from icone.worlds.mjcf import find, hinge_addresses, names

Randoms = Sequence[np.random.Generator]

# For each attribute: the kind of element that has it, and the model's fields that scale with it.
_SCALED = {
    "mass": ("body", ("body_mass", "body_inertia")),
    "friction": ("geom", ("geom_friction",)),
    "damping": ("joint", ("dof_damping",)),
    "strength": ("actuator", ("actuator_gainprm", "actuator_biasprm", "actuator_forcerange")),
}


def shake_hinges(engine: Engine, randoms: Randoms, deviation: float) -> None:
    """Add Gaussian noise to every hinge's start angle.

    Without it, a mirrored controller in a mirrored pose would never leave that pose.
    """
    hinges = hinge_addresses(engine.model)
    noise = [random.normal(0.0, deviation, len(hinges)) for random in randoms]
    engine.joint_positions[:, hinges] += noise


def turn_trunk(engine: Engine, randoms: Randoms, trunk: int, tilt: float, yaw: float) -> None:
    """Lean and turn a floating trunk by at most these angles, in degrees."""
    import mujoco

    model = engine.model
    if model.body_dofnum[trunk] != 6 or model.body_jntnum[trunk] != 1:
        raise IconeError("start_tilt and start_yaw need a robot with a free joint")
    address = model.jnt_qposadr[model.body_jntadr[trunk]] + 3
    limits, turn, turned = np.radians([tilt, tilt, yaw]), np.empty(4), np.empty(4)
    for positions, random in zip(engine.joint_positions, randoms, strict=True):
        mujoco.mju_euler2Quat(turn, random.uniform(-limits, limits), "XYZ")
        mujoco.mju_mulQuat(turned, turn, positions[address : address + 4].astype(float))
        positions[address : address + 4] = turned


def shift_ground(engine: Engine, randoms: Randoms, geom: str) -> None:
    """Move the bumps, so that each trial meets others."""
    model, index = engine.model, find(engine.model, "geom", geom)
    reach = model.hfield_size[model.geom_dataid[index], 0] / 4
    engine.vary("geom_pos")[:, index, :2] += [r.uniform(-reach, reach, 2) for r in randoms]


def scale_parameters(
    engine: Engine, randoms: Randoms, factors: Mapping[str, tuple[float, float]]
) -> None:
    """`mass` takes one factor for all bodies; `PATTERN/mass` one for each body that matches."""
    model = engine.model
    for key, (low, high) in factors.items():
        pattern, _, attribute = key.rpartition("/")
        if attribute not in _SCALED:
            raise unknown("attribute to randomise", attribute, _SCALED)
        kind, fields = _SCALED[attribute]
        elements = names(model, kind)
        if kind == "actuator":
            from icone.worlds.robot_neurons import actuator_name  # MuJoCo is slow to import

            elements = [actuator_name(model, index) for index in range(len(elements))]
        chosen = [name == pattern or fnmatchcase(name, pattern or "*") for name in elements]
        if not any(chosen):
            raise unknown(kind, pattern, filter(None, elements))
        drawn = [
            r.uniform(min(low, high), max(low, high), len(elements) if pattern else 1)
            for r in randoms
        ]
        scales = np.where(chosen, drawn, 1.0)
        scales = scales[:, model.dof_jntid] if kind == "joint" else scales
        for values in map(engine.vary, fields):
            values *= scales if values.ndim == 2 else scales[..., None]
