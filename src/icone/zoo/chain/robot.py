"""A ring of plates, joined by servos."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, NonNegativeFloat, PositiveFloat, field_validator, model_validator

from icone.worlds import (
    BodyParameters,
    Command,
    Engine,
    Floats,
    Motor,
    NormalForce,
    Orientation,
    Reading,
    Sensor,
    Strength,
    World,
    shake_hinges,
)
from icone.zoo.chain.ring import ring_mjcf
from icone.zoo.chain.track import BACK_WALL, Track

Kind = Literal["angle", "force", "acceleration", "gyroscope"]
_SLACK = 0.7  # a plate as long as all others together would press the ring flat


class ClosedChain(World):
    """A ring of plates that can roll like a caterpillar track. In SI units unless stated."""

    plates: int = Field(default=10, ge=3)
    """How many plates the ring has."""
    sensors: Sequence[Kind] = ("angle",)
    """The sensors on every plate."""
    extra_sensors: Sequence[Kind] = ()
    """One more sensor for each plate, as a pattern that repeats around the ring."""
    plate_lengths: tuple[PositiveFloat, ...] = Field(default=(0.10,), min_length=1)
    """From joint to joint, as a pattern that repeats around the ring."""
    evolving: Sequence[Literal["length"]] = ()
    """What evolves along with the network, for each plate: `plate3/length` and so on."""
    length_factors: tuple[PositiveFloat, PositiveFloat] = (0.5, 1.5)
    """The least and the greatest length that evolves, as multiples of the plate's own."""
    plate_width: PositiveFloat = 0.20
    """Across the track."""
    plate_thickness: PositiveFloat = 0.01
    """From a plate's outer face to its inner one."""
    mass_per_metre: PositiveFloat = 1.0
    """A plate's mass is this times its length."""
    friction: PositiveFloat = 1.0
    """The coefficient of sliding friction, everywhere but on the side walls."""
    inward_limit: float = Field(default=120.0, gt=0, lt=180)
    """How far a joint bends inwards from straight, in degrees."""
    outward_limit: float = Field(default=45.0, ge=0, lt=180)
    """How far a joint bends outwards from straight, in degrees."""
    damping: NonNegativeFloat = 0.08
    """Of each joint, in N·m·s/rad."""
    armature: NonNegativeFloat = 0.001
    """The inertia of each joint's rotor, in kg·m²."""
    servo_gain: PositiveFloat = 2.5
    """A servo's torque per radian that it is off its target."""
    max_torque: PositiveFloat = 0.5
    """A servo's greatest torque, when its torque neuron is at 1."""
    force_range: PositiveFloat = 20.0
    """The force at which a force sensor reads 1."""
    acceleration_range: PositiveFloat = 2 * 9.81
    """The acceleration at which an accelerometer reads 1."""
    start_noise: NonNegativeFloat = 0.01
    """The standard deviation of the noise on each joint's start angle, in radians."""
    timestep: PositiveFloat = 0.01
    """The longest step of the physics."""
    track: Track = Track()
    """Where the ring rolls."""

    @classmethod
    def mixed(cls, **settings: Any) -> Self:
        """Five triplets of unequal plates, with a force sensor, accelerometer and gyroscope."""
        triplets: dict[str, Any] = {
            "plates": 15,
            "plate_lengths": (0.10, 0.07, 0.13),
            "extra_sensors": ("force", "acceleration", "gyroscope"),
        }
        return cls(**(triplets | settings))

    @field_validator("sensors", "extra_sensors", "evolving")
    @classmethod
    def _frozen(cls, kinds: Sequence[str]) -> tuple[str, ...]:
        return tuple(kinds)

    @model_validator(mode="after")
    def _closes(self) -> Self:
        period = len(self.plate_lengths)
        if self.plates % period or self.plates == period:
            raise ValueError(
                f"{self.plates} plates do not close a ring with {period} plate_lengths; "
                f"valid: {2 * period}, {3 * period}, {4 * period} and so on"
            )
        if self.plates * self.inward_limit < 360:
            raise ValueError(
                f"an inward_limit of {self.inward_limit:g}° does not close a ring of "
                f"{self.plates} plates; it takes at least {360 / self.plates:g}°"
            )
        return self

    @model_validator(mode="after")
    def _closes_at_any_lengths(self) -> Self:
        low, high = self.length_factors
        if not low <= 1 <= high or low == high:
            raise ValueError(f"length_factors {low:g} to {high:g} must be a range that holds 1")
        longest = max(self.plate_lengths)
        widest = _SLACK * (sum(self._lengths()) - longest) / longest
        if self.evolving and high / low > widest:
            raise ValueError(
                f"with length_factors {low:g} to {high:g}, a ring of {self.plates} plates may not "
                f"close; the greater can be {widest:.3g} times the smaller"
            )
        return self

    def plate_names(self) -> list[str]:
        """The name of each plate's body, which its joint and its neurons share."""
        return [f"plate{index}" for index in range(self.plates)]

    def carriers(self, kind: Kind) -> list[str]:
        """The plates that have this kind of sensor."""
        extra = self.extra_sensors
        return [
            name
            for index, name in enumerate(self.plate_names())
            if kind in self.sensors or (extra and extra[index % len(extra)] == kind)
        ]

    def source(self) -> str:
        return ring_mjcf(self, self._lengths())

    def body_parameters(self) -> BodyParameters:
        low, high = self.length_factors
        plates = zip(self.plate_names(), self._lengths(), strict=True) if self.evolving else ()
        return {f"{name}/length": (start, low * start, high * start) for name, start in plates}

    def shaped_source(self, body: Mapping[str, float]) -> str:
        return ring_mjcf(self, [body[f"{name}/length"] for name in self.plate_names()])

    def felt_bodies(self) -> tuple[str, ...]:
        return (BACK_WALL, *self.carriers("force"))

    def sensor_neurons(self) -> list[Sensor]:
        return [sensor for plate in self.plate_names() for sensor in self._sensors_of(plate)]

    def motor_neurons(self) -> list[Motor]:
        motors: list[Motor] = []
        for plate in self.plate_names():
            motors.append(Command(f"{plate}/target", plate, *self._joint_range()))
            motors.append(Strength(f"{plate}/torque", plate, self.max_torque))
        return motors

    def arrange(self, engine: Engine, randoms: Sequence[np.random.Generator]) -> dict[str, Floats]:
        shake_hinges(engine, randoms, self.start_noise)
        return {"zone_ends": self.track.arrange(engine, randoms)}

    def _lengths(self) -> tuple[float, ...]:
        return self.plate_lengths * (self.plates // len(self.plate_lengths))

    def _joint_range(self) -> tuple[float, float]:
        return -math.radians(self.inward_limit), math.radians(self.outward_limit)

    def _sensors_of(self, plate: str) -> Iterator[Sensor]:
        if plate in self.carriers("angle"):
            yield Reading(f"{plate}/angle", "joint_positions", plate, *self._joint_range())
        if plate in self.carriers("force"):
            yield NormalForce(f"{plate}/force", plate, self.force_range)
        if plate in self.carriers("acceleration"):
            high = self.acceleration_range
            for part, axis in enumerate("xyz"):
                yield Reading(f"{plate}/acceleration_{axis}", "readings", plate, -high, high, part)
        if plate in self.carriers("gyroscope"):
            yield Orientation(f"{plate}/gyroscope_x", plate, "pitch")
            yield Orientation(f"{plate}/gyroscope_y", plate, "roll")
            yield Orientation(f"{plate}/gyroscope_z", plate, "yaw")
