"""The sensor and motor neurons that any compiled model offers."""

import math
from collections.abc import Iterator

import mujoco

from icone.worlds.mjcf import felt_bodies
from icone.worlds.neurons import Command, Reading

_Joint, _Data = mujoco.mjtJoint, mujoco.mjtDataType

# The magnitude, in SI units, at which a sensor with no `cutoff` saturates; 1 if not listed.
_FULL_SCALES = {
    math.pi: "jointpos",
    10.0: "gyro jointvel ballangvel frameangvel actuatorvel",
    5.0: "velocimeter framelinvel subtreelinvel rangefinder",
    2 * 9.81: "accelerometer framelinacc",
    100.0: "touch force torque actuatorfrc jointactfrc jointlimitfrc tendonactfrc frameangacc",
}
_FULL_SCALE = {kind: scale for scale, kinds in _FULL_SCALES.items() for kind in kinds.split()}


def joint_sensors(model: mujoco.MjModel, speed: float) -> Iterator[Reading]:
    """A free joint is no part of the robot, and an endless slide has no scale for its position."""
    for index in range(model.njnt):
        name, kind = _joint_name(model, index), _Joint(int(model.jnt_type[index]))
        limited, (low, high) = model.jnt_limited[index], model.jnt_range[index].tolist()
        if kind == _Joint.mjJNT_FREE:
            continue
        if kind == _Joint.mjJNT_HINGE:
            low, high = (low, high) if limited else (-math.pi, math.pi)
            yield Reading(f"{name}/angle", "joint_positions", index, low, high, wraps=not limited)
        elif kind == _Joint.mjJNT_SLIDE and limited:
            yield Reading(f"{name}/position", "joint_positions", index, low, high)
        for part, label in _components(f"{name}/velocity", 3 if kind == _Joint.mjJNT_BALL else 1):
            yield Reading(label, "joint_velocities", index, -speed, speed, part)


def own_sensors(model: mujoco.MjModel) -> Iterator[Reading]:
    """The sensors that the model declares."""
    for index in range(model.nsensor - len(felt_bodies(model))):
        kind = mujoco.mjtSensor(int(model.sensor_type[index])).name.removeprefix("mjSENS_").lower()
        high = float(model.sensor_cutoff[index]) or _FULL_SCALE.get(kind, 1.0)
        low = 0.0 if model.sensor_datatype[index] == int(_Data.mjDATATYPE_POSITIVE) else -high
        name = model.sensor(index).name or f"{kind}{index}"
        for part, label in _components(name, model.sensor_dim[index]):
            yield Reading(label, "readings", index, low, high, part)


def actuator_motors(model: mujoco.MjModel) -> Iterator[Command]:
    """Each spans its `ctrlrange`; failing that a servo spans its joint's range, and others ±1."""
    for index in range(model.nactuator):
        on_joint = model.actuator_trntype[index] == int(mujoco.mjtTrn.mjTRN_JOINT)
        joint = int(model.actuator_trnid[index, 0])
        name = model.actuator(index).name
        name = name or (_joint_name(model, joint) if on_joint else f"actuator{index}")
        servo = on_joint and model.actuator_biasprm[index, 1] < 0 and model.jnt_limited[joint]
        for part, label in _components(f"{name}/motor", model.actuator_ctrlnum[index]):
            control = model.actuator_ctrladr[index] + part
            low, high = -1.0, 1.0
            if model.actuator_ctrllimited[control]:
                low, high = model.actuator_ctrlrange[control].tolist()
            elif servo and part == 0:
                gear = model.actuator_gear[model.actuator_outadr[index], 0]
                low, high = sorted((gear * model.jnt_range[joint]).tolist())
            yield Command(label, index, low, high, part)


def _joint_name(model: mujoco.MjModel, index: int) -> str:
    return model.joint(index).name or f"joint{index}"


def _components(name: str, count: int) -> Iterator[tuple[int, str]]:
    suffixes = {3: "xyz", 4: "wxyz"}.get(count, range(count))
    return enumerate([name] if count == 1 else [f"{name}_{suffix}" for suffix in suffixes])
