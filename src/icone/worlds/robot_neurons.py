"""The sensor and motor neurons that any compiled model offers."""

import math
from collections.abc import Iterator

import mujoco
import numpy as np

from icone.worlds.arrays import Floats
from icone.worlds.mjcf import felt_bodies, joint_name
from icone.worlds.neurons import Command, Reading
from icone.worlds.stance import Stance

_Joint, _Data, _Sensor = mujoco.mjtJoint, mujoco.mjtDataType, mujoco.mjtSensor

# The magnitude, in SI units, at which a sensor with no `cutoff` saturates; 1 if not listed.
_FULL_SCALES = {
    math.pi: "jointpos",
    10.0: "gyro jointvel ballangvel frameangvel actuatorvel",
    5.0: "velocimeter framelinvel subtreelinvel rangefinder",
    2 * 9.81: "accelerometer framelinacc",
    100.0: "touch force torque actuatorfrc jointactfrc jointlimitfrc tendonactfrc frameangacc",
}
_FULL_SCALE = {kind: scale for scale, kinds in _FULL_SCALES.items() for kind in kinds.split()}
_TRUNK = "icone:trunk"
# The neuron that each component gives, if any. The angles are sines, which need no wrapping.
_TRUNK_SENSORS = {
    _Sensor.mjSENS_FRAMEXAXIS: ("", "yaw", "pitch"),
    _Sensor.mjSENS_FRAMEYAXIS: ("", "", "roll"),
    _Sensor.mjSENS_GYRO: ("turn_x", "turn_y", "turn_z"),
    _Sensor.mjSENS_VELOCIMETER: ("speed_x", "speed_y", "speed_z"),
}


def joint_sensors(
    model: mujoco.MjModel, rest: Floats, reach: float | None, speed: float
) -> Iterator[Reading]:
    """A free joint is no part of the robot, and an endless slide has no scale for its position."""
    servoed = set(servo_joints(model).values())
    for index in range(model.njnt):
        name, kind = joint_name(model, index), _Joint(int(model.jnt_type[index]))
        bounded, (low, high) = model.jnt_limited[index], model.jnt_range[index].tolist()
        if kind == _Joint.mjJNT_FREE:
            continue
        if index in servoed:
            bounded, (low, high) = True, _sweep(model, index, rest, reach)
        if kind == _Joint.mjJNT_HINGE:
            low, high = (low, high) if bounded else (-math.pi, math.pi)
            yield Reading(f"{name}/angle", "joint_positions", index, low, high, wraps=not bounded)
        elif kind == _Joint.mjJNT_SLIDE and bounded:
            yield Reading(f"{name}/position", "joint_positions", index, low, high)
        for part, label in _components(f"{name}/velocity", 3 if kind == _Joint.mjJNT_BALL else 1):
            yield Reading(label, "joint_velocities", index, -speed, speed, part)


def own_sensors(model: mujoco.MjModel) -> Iterator[Reading]:
    """The sensors that the model declares."""
    for index in range(model.nsensor - len(felt_bodies(model))):
        sensor = _Sensor(int(model.sensor_type[index]))
        kind = sensor.name.removeprefix("mjSENS_").lower()
        high = float(model.sensor_cutoff[index]) or _FULL_SCALE.get(kind, 1.0)
        low = 0.0 if model.sensor_datatype[index] == int(_Data.mjDATATYPE_POSITIVE) else -high
        name = model.sensor(index).name or f"{kind}{index}"
        parts = _components(name, model.sensor_dim[index])
        if name.startswith(_TRUNK):
            parts = ((at, f"trunk/{end}") for at, end in enumerate(_TRUNK_SENSORS[sensor]) if end)
        for part, label in parts:
            yield Reading(label, "readings", index, low, high, part)


def add_trunk_sensors(spec: mujoco.MjSpec, stance: Stance) -> None:
    """They sit at the centre of mass, with x forward, y to the left and z up."""
    turn = np.empty(4)
    mujoco.mju_mat2Quat(turn, stance.axes.ravel())
    spec.bodies[stance.trunk].add_site(name=_TRUNK, pos=stance.centre, quat=turn)
    site = mujoco.mjtObj.mjOBJ_SITE
    for kind in _TRUNK_SENSORS:
        spec.add_sensor(name=f"{_TRUNK}:{kind.name}", type=kind, objtype=site, objname=_TRUNK)


def actuator_motors(model: mujoco.MjModel, rest: Floats, reach: float | None) -> Iterator[Command]:
    """A servo swings about the rest pose. Any other spans its `ctrlrange`, or else ±1."""
    servos = servo_joints(model)
    for index in range(model.nactuator):
        name = f"{actuator_name(model, index)}/motor"
        for part, label in _components(name, model.actuator_ctrlnum[index]):
            control = model.actuator_ctrladr[index] + part
            low, high = -1.0, 1.0
            if index in servos and part == 0:
                gear = float(model.actuator_gear[model.actuator_outadr[index], 0])
                low, high = sorted(gear * end for end in _sweep(model, servos[index], rest, reach))
            elif model.actuator_ctrllimited[control]:
                low, high = model.actuator_ctrlrange[control].tolist()
            yield Command(label, index, low, high, part)


def actuator_name(model: mujoco.MjModel, index: int) -> str:
    """An unnamed one goes by its joint's name."""
    joint = _driven_joint(model, index)
    unnamed = f"actuator{index}" if joint is None else joint_name(model, joint)
    return model.actuator(index).name or unnamed


def servo_joints(model: mujoco.MjModel) -> dict[int, int]:
    """For each actuator whose control is the position of a hinge or slide, that joint."""
    single = int(_Joint.mjJNT_HINGE), int(_Joint.mjJNT_SLIDE)
    return {
        index: joint
        for index in range(model.nactuator)
        if (joint := _driven_joint(model, index)) is not None
        and model.jnt_type[joint] in single
        and model.actuator_dyntype[index] != int(mujoco.mjtDyn.mjDYN_INTEGRATOR)
        and model.actuator_biastype[index] == int(mujoco.mjtBias.mjBIAS_AFFINE)
        and 0 < model.actuator_gainprm[index, 0] == -model.actuator_biasprm[index, 1]
    }


def _sweep(
    model: mujoco.MjModel, joint: int, rest: Floats, reach: float | None
) -> tuple[float, float]:
    """The positions that a servo's -1 and 1 stand for."""
    centre = float(rest[model.jnt_qposadr[joint]])
    turns = model.jnt_type[joint] == int(_Joint.mjJNT_HINGE)
    half = math.pi if turns else 1.0
    if model.jnt_limited[joint]:
        half = float(np.abs(model.jnt_range[joint] - centre).max())
    half = min(half, reach) if reach and turns else half
    return centre - half, centre + half


def _driven_joint(model: mujoco.MjModel, actuator: int) -> int | None:
    on_joint = model.actuator_trntype[actuator] == int(mujoco.mjtTrn.mjTRN_JOINT)
    return int(model.actuator_trnid[actuator, 0]) if on_joint else None


def _components(name: str, count: int) -> Iterator[tuple[int, str]]:
    suffixes = {3: "xyz", 4: "wxyz"}.get(count, range(count))
    return enumerate([name] if count == 1 else [f"{name}_{suffix}" for suffix in suffixes])
