"""The A-Series as a world."""

import functools
import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from pydantic import NonNegativeFloat, field_validator

from icone.errors import unknown
from icone.worlds import (
    Command,
    Computed,
    Engine,
    Floats,
    Motor,
    NormalForce,
    Orientation,
    Reading,
    Sensor,
    Strength,
    Trials,
    World,
    shake_hinges,
)
from icone.zoo.humanoid.arena import BOUNDS, Arena
from icone.zoo.humanoid.model import mjcf
from icone.zoo.humanoid.parts import BOARDS, FEET, JOINTS, SOLE
from icone.zoo.humanoid.senses import board_readings
from icone.zoo.humanoid.servo import FULL_ANGLE, Servo, ask_speeds

_FULL_FORCE = 25.0
"""A foot's force sensor reads 1 at a little more than the robot's weight."""
_POSED = {j.name.removeprefix("Left/"): j for j in JOINTS if not j.name.startswith("Right/")}
_mjcf = functools.lru_cache(maxsize=64)(mjcf)


class ASeries(World):
    """A humanoid of 42 cm and 2.4 kg, with 21 servos, 37 sensors and NERD's neuron names."""

    servo: Servo = Servo()
    """How its servos behave."""
    arena: Arena = Arena()
    """Where it stands."""
    pose: dict[str, float] = {}
    """Start angles in degrees, such as `Knee`: the left side's, which the right side mirrors."""
    foot_sensors: bool = False
    """Whether each foot senses the force on it, which the real robot does not."""
    gyroscope: bool = False
    """Whether it senses the angles of its upper body, which the real robot does not."""
    noise: NonNegativeFloat = 1.0
    """A factor on the noise of the angle and acceleration sensors."""
    start_noise: NonNegativeFloat = 0.01
    """The standard deviation of the noise on each joint's start angle, in radians."""

    @field_validator("pose")
    @classmethod
    def _within_limits(cls, pose: dict[str, float]) -> dict[str, float]:
        for name, angle in pose.items():
            if name not in _POSED:
                raise ValueError(str(unknown("joint", name, _POSED)))
            if not (low := _POSED[name].low) <= angle <= (high := _POSED[name].high):
                raise ValueError(f"{name} cannot be at {angle:g}°; valid: {low:g} to {high:g}")
        return pose

    def __hash__(self) -> int:
        return hash((self.servo, self.arena))

    def source(self) -> str:
        return _mjcf(self.arena, self.servo.friction)

    def felt_bodies(self) -> tuple[str, ...]:
        return (BOUNDS, *FEET) if self.foot_sensors else (BOUNDS,)

    def sensor_neurons(self) -> list[Sensor]:
        sensors: list[Sensor] = [
            Reading(
                f"/{joint.name}/JointAngle", "joint_positions", joint.name, -FULL_ANGLE, FULL_ANGLE
            )
            for joint in JOINTS
        ]
        sensors += [Computed(f"/{b.name}/AccelAxis{axis}") for b in BOARDS for axis in (1, 2)]
        for foot in FEET if self.foot_sensors else ():
            sensors.append(NormalForce(f"/{foot}/Force", foot, _FULL_FORCE))
        for angle in ("pitch", "roll", "yaw") if self.gyroscope else ():
            sensors.append(Orientation(f"/Gyroscope/{angle.title()}", "UpperBody", angle))
        return sensors

    def motor_neurons(self) -> list[Motor]:
        motors: list[Motor] = []
        for name in (joint.name for joint in JOINTS):
            motors.append(Command(f"/{name}/DesiredAngle", name, -FULL_ANGLE, FULL_ANGLE))
            motors.append(Strength(f"/{name}/DesiredTorque", name, self.servo.max_torque))
        return motors

    def rest_positions(self) -> Floats:
        """In its pose, upright, with the centre of the soles 1 mm above the floor."""
        import mujoco  # It is slow to import.

        data = mujoco.MjData(model := self.model())
        for joint in JOINTS:
            side, _, name = joint.name.partition("/")
            angle = self.pose.get(name if side in ("Left", "Right") else joint.name, 0.0)
            data.joint(joint.name).qpos = math.radians(-angle if side == "Right" else angle)
        mujoco.mj_kinematics(model, data)
        data.qpos[2] += (SOLE + 1) / 1000 - data.body(FEET[0]).xpos[2]
        return np.array(data.qpos)

    def arrange(self, engine: Engine, randoms: Sequence[np.random.Generator]) -> dict[str, Floats]:
        engine.joint_positions[:] = self.rest_positions()
        shake_hinges(engine, randoms, self.start_noise)
        return {}

    def acting(
        self, engine: Engine, trials: Trials, motors: Floats
    ) -> Iterator[Callable[[], None]]:
        yield from super().acting(engine, trials, motors)
        addresses = np.array([engine.model.joint(joint.name).qposadr[0] for joint in JOINTS])
        state = engine.commands, engine.joint_positions, addresses
        yield functools.partial(ask_speeds, *state, self.servo.gain, self.servo.max_speed)

    def sensing(self, engine: Engine, trials: Trials) -> Iterator[Callable[[], None]]:
        yield from super().sensing(engine, trials)
        yield board_readings(engine, trials, self.noise)
