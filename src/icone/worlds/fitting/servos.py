"""Position servos, sized by the robot's weight and limbs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import mujoco
import numpy as np

from icone.errors import listing
from icone.worlds.fitting.joints import is_hinge, limb_joints, limb_length, wheels
from icone.worlds.mjcf import joint_name
from icone.worlds.stance import trunk_of

if TYPE_CHECKING:
    from icone.worlds.robot import Robot

_GRAVITY = 9.81
_LEAST_FREQUENCY = 20.0
"""In radians per second: how quickly a servo swings its limb, however light the robot is."""
_LAG = 0.03
"""Damping over stiffness, in seconds."""
_DAMPING_RATIO = 0.5


def add_servos(spec: mujoco.MjSpec, model: mujoco.MjModel, robot: "Robot") -> Iterator[str]:
    """One for each joint if there is no actuator, and otherwise in place of each torque motor."""
    if model.nactuator:
        efforts = _take_torque_motors(spec, model)
    else:
        efforts = {
            joint: (spec.add_actuator(target=spec.joints[joint].name), _effort(model, joint))
            for joint in limb_joints(model)
        }
    if not efforts:
        return
    length, rolling = limb_length(model), wheels(model)
    weight = _GRAVITY * model.body_subtreemass[trunk_of(model)]
    for joint, (actuator, effort) in efforts.items():
        # A hinge gives way by a radian under the whole weight, and a slide by a tenth of a limb.
        load, give = (weight * length, 1.0) if is_hinge(model, joint) else (2 * weight, length / 5)
        inertia = 1 / model.dof_invweight0[model.jnt_dofadr[joint]]
        stiffness = robot.servo_stiffness * max(load / give, inertia * _LEAST_FREQUENCY**2)
        damping = max(_LAG * stiffness, 2 * _DAMPING_RATIO * np.sqrt(stiffness * inertia))
        limit = robot.servo_strength * (effort or load / 2)
        _drive(actuator, spec.joints[joint], limit)
        if joint in rolling:
            actuator.set_to_velocity(kv=damping)
            actuator.ctrllimited, actuator.ctrlrange = True, (-robot.joint_speed, robot.joint_speed)
        else:
            actuator.set_to_position(kp=stiffness)
            actuator.ctrllimited = bool(model.jnt_limited[joint])
            actuator.ctrlrange = model.jnt_range[joint]
            # On the joint, it is integrated implicitly even while the servo is at its limit.
            spec.joints[joint].damping[0] = max(damping, spec.joints[joint].damping[0])
        # A rotor's inertia. Without it, a light limb that is damped so much chatters on the floor.
        spec.joints[joint].armature = max(damping * model.opt.timestep, spec.joints[joint].armature)
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST

    def named(joints: list[int]) -> str:
        return listing((joint_name(model, joint) for joint in joints), 4)

    placed = [joint for joint in efforts if joint not in rolling]
    if placed and model.nactuator:
        yield f"Made {len(placed)} torque motors position servos, with damping and rotor inertia."
    elif placed:
        yield f"Added {len(placed)} position servos, with damping and rotor inertia."
    if driven := [joint for joint in efforts if joint in rolling]:
        yield f"Gave speed servos to the wheels: {named(driven)}."
    if weak := [joint for joint, (_, effort) in efforts.items() if not effort]:
        yield f"Chose an effort by the robot's weight for {named(weak)}."
    if endless := [joint for joint in placed if not model.jnt_limited[joint]]:
        yield f"Took the servos' reach as the range of {named(endless)}."


def _effort(model: mujoco.MjModel, joint: int) -> float:
    """What the joint allows, or 0 if it does not say."""
    return float(model.jnt_actfrcrange[joint, 1] * model.jnt_actfrclimited[joint])


def _take_torque_motors(
    spec: mujoco.MjSpec, model: mujoco.MjModel
) -> dict[int, tuple[mujoco.MjsActuator, float]]:
    taken, joints = {}, limb_joints(model)
    for index, actuator in enumerate(spec.actuators):
        joint, control = int(model.actuator_trnid[index, 0]), model.actuator_ctrladr[index]
        kinds = actuator.trntype, actuator.dyntype, actuator.gaintype, actuator.biastype
        if any(map(int, kinds)) or joint not in joints or joint in taken:
            continue
        gear = abs(actuator.gear[0])
        command = np.abs(actuator.ctrlrange).max() * model.actuator_ctrllimited[control]
        force = np.abs(actuator.forcerange).max() * model.actuator_forcelimited[index]
        limits = gear * command * abs(actuator.gainprm[0]), gear * force, _effort(model, joint)
        taken[joint] = actuator, float(min(filter(None, limits), default=0.0))
    return taken


def _drive(actuator: mujoco.MjsActuator, joint: mujoco.MjsJoint, limit: float) -> None:
    actuator.trntype, actuator.gear[0] = mujoco.mjtTrn.mjTRN_JOINT, 1.0
    actuator.forcelimited, actuator.forcerange = True, (-limit, limit)
    joint.actfrclimited = False
