"""The Dynamixel servo: its speed is in proportion to its error, within a torque limit."""

import math

import numpy as np
from pydantic import NonNegativeFloat, PositiveFloat

from icone.declared import Declared
from icone.jit import kernel
from icone.worlds import Floats, Integers

FULL_ANGLE = math.radians(150)
"""What 1 stands for in an angle neuron, whatever the joint's limits."""


class Servo(Declared):
    """The model that all 21 servos follow."""

    gain: PositiveFloat = 20.0
    """The speed that it asks for, in rad/s, per radian that it is off its target."""
    max_torque: PositiveFloat = 1.04803939
    """In N·m, when its torque neuron is at 1."""
    max_speed: PositiveFloat = 3.5
    """In rad/s."""
    friction: NonNegativeFloat = 0.16
    """In N·m·s/rad."""


def servo_models(count: int, seed: int, spread: float = 0.2) -> tuple[dict[str, float], ...]:
    """A task's `models`, with each value of the servo off the standard by up to this share."""
    factors = np.random.default_rng(seed).uniform(1 - spread, 1 + spread, (count, 4))
    return tuple(
        {
            f"world.servo.{name}": round(value * by, 4)
            for (name, value), by in zip(Servo(), row, strict=True)
        }
        for row in factors.tolist()
    )


@kernel(_nrt=False)
def ask_speeds(
    commands: Floats, positions: Floats, addresses: Integers, gain: float, max_speed: float
) -> None:
    """Turn each target angle into the speed that the actuator is to reach."""
    for row in range(len(commands)):
        for servo in range(len(addresses)):
            error = commands[row, servo] - positions[row, addresses[servo]]
            commands[row, servo] = min(max(gain * error, -max_speed), max_speed)
