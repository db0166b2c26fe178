"""Any MJCF or URDF robot as a world."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

import numpy as np
from pydantic import Field, PositiveFloat, field_validator

from icone.errors import IconeError, unknown
from icone.worlds import disturbances, robot_trials
from icone.worlds.any_task import BodyParameters
from icone.worlds.arrays import Floats
from icone.worlds.engine import Engine
from icone.worlds.neurons import Command, Reading
from icone.worlds.streams import Stream
from icone.worlds.world import World

if TYPE_CHECKING:
    from mujoco import MjModel, MjSpec

    from icone.worlds.fitting import Fitted
    from icone.worlds.stance import Stance
    from icone.worlds.trials import Trials

Axis = Literal["x", "y", "z", "-x", "-y", "-z"]


class Robot(World):
    """An MJCF or URDF robot. Its joints and sensors become sensor neurons, its actuators motors."""

    description: Path | str = Field(kw_only=False)
    """The robot's file, or its XML text."""
    pose: dict[str, float] | str | None = None
    """The rest pose: joint positions by name or pattern, a keyframe's name, or `search`."""
    forward: Axis | None = None
    """The file's axis along which the robot faces. By default x, or what a URDF's shape shows."""
    up: Axis | None = None
    """The file's axis that points up. By default z, or y if a URDF's legs hang along it."""
    floating: bool | None = None
    """Whether a fixed base is set free. By default a URDF's, unless it is fixed to `world`."""
    servos: bool | None = None
    """Whether torque motors become position servos. A robot without actuators gets them anyway."""
    servo_strength: float = Field(default=1.0, gt=0)
    """A factor on the greatest force of the servos that are added."""
    servo_stiffness: float = Field(default=1.0, gt=0)
    """A factor on their stiffness, which follows from the robot's weight and limbs."""
    reach: float | None = Field(default=None, gt=0)
    """How far a hinge's servo goes from the rest pose, in radians. By default, to its far limit."""
    trunk_sensors: bool = False
    """Whether it senses the angles, turning rates and speeds of its trunk."""
    without: tuple[str, ...] = ()
    """Patterns of the sensor neurons to leave out."""
    joint_speed: float = Field(default=10.0, gt=0)
    """The speed at which a joint's velocity neuron saturates, in radians or metres per second."""
    sensor_ranges: dict[str, tuple[float, float]] = {}
    """For sensor neurons named here, or matched by a pattern, the values that map to -1 and 1."""
    sensor_noise: float = Field(default=0.0, ge=0)
    """The standard deviation of the noise on each sensor neuron, at each step."""
    motor_noise: float = Field(default=0.0, ge=0)
    """The same for each motor neuron."""
    action_delay: float = Field(default=0.0, ge=0, le=10)
    """Seconds until a motor neuron's value takes effect, rounded to control steps."""
    push: float = Field(default=0.0, ge=0)
    """The speed that a push gives the robot, in a random level direction, in metres per second."""
    push_interval: float = Field(default=2.0, gt=0)
    """The mean time between pushes, in seconds."""
    bumps: float = Field(default=0.0, ge=0)
    """The height of random bumps on the floor, in metres."""
    slope: float = Field(default=0.0, ge=0, lt=90)
    """The angle of a slope that rises ahead of the robot, in degrees."""
    start_noise: float = Field(default=0.01, ge=0)
    """The standard deviation of the noise on each hinge's start angle, in radians."""
    start_tilt: float = Field(default=0.0, ge=0, le=180)
    """The trunk starts with a roll and a pitch of up to this, in degrees."""
    start_yaw: float = Field(default=0.0, ge=0, le=180)
    """It starts turned to the left or right by up to this, in degrees."""
    randomise: dict[str, tuple[PositiveFloat, PositiveFloat]] = {}
    """The range of each trial's factor on `mass`, `friction`, `damping` or `strength`."""
    evolving: dict[str, tuple[float, float]] = {}
    """The range of each value of the model that evolves, by a name such as `hip/damping`."""

    @field_validator("description")
    @classmethod
    def _locate(cls, description: Path | str) -> Path | str:
        if isinstance(description, str) and description.lstrip().startswith("<"):
            return description
        file = Path(description).expanduser().resolve()
        if not file.is_file():
            raise ValueError(f"there is no file {file}; give an MJCF or URDF file, or its text")
        return file

    @field_validator("sensor_ranges", "evolving")
    @classmethod
    def _wide(cls, ranges: dict[str, tuple[float, float]]) -> dict[str, tuple[float, float]]:
        for name, (low, high) in ranges.items():
            if low == high:
                raise ValueError(f"the range of {name} needs two different ends, not {low} twice")
        return ranges

    @field_validator("without", mode="before")
    @classmethod
    def _one_or_many(cls, patterns: object) -> object:
        return (patterns,) if isinstance(patterns, str) else patterns

    def __hash__(self) -> int:
        return hash(self.description)

    def fitted(self) -> "Fitted":
        """The model that is simulated, and the `repairs` that led to it."""
        from icone.worlds.fitting import fit  # MuJoCo is slow to import

        return fit(self)

    def source(self) -> str | Path:
        return self.description

    def rest_positions(self) -> Floats:
        return self.fitted().rest.copy()

    def stance(self) -> "Stance":
        return self.fitted().stance

    def sensor_neurons(self) -> list[Reading]:
        from icone.worlds.robot_neurons import joint_sensors, own_sensors

        _, model, rest, *_ = self.fitted()
        sensors = [*joint_sensors(model, rest, self.reach, self.joint_speed), *own_sensors(model)]
        for pattern, (low, high) in self.sensor_ranges.items():
            for place in _matching(pattern, sensors):
                sensors[place] = replace(sensors[place], low=low, high=high, wraps=False)
        left_out = {place for pattern in self.without for place in _matching(pattern, sensors)}
        return [sensor for place, sensor in enumerate(sensors) if place not in left_out]

    def motor_neurons(self) -> list[Command]:
        from icone.worlds.robot_neurons import actuator_motors

        _, model, rest, *_ = self.fitted()
        if not model.nactuator:
            what = self.description if isinstance(self.description, Path) else "the model"
            raise IconeError(f"{what} has no actuator, and no movable joint that could get one")
        return list(actuator_motors(model, rest, self.reach))

    def arrange(self, engine: Engine, randoms: robot_trials.Randoms) -> dict[str, Floats]:
        from icone.worlds.fitting.ground import BUMPS

        _, model, rest, stance, _ = self.fitted()
        engine.joint_positions[:] += rest - model.qpos0
        robot_trials.shake_hinges(engine, randoms, self.start_noise)
        if self.start_tilt or self.start_yaw:
            robot_trials.turn_trunk(engine, randoms, stance.trunk, self.start_tilt, self.start_yaw)
        if self.bumps:
            robot_trials.shift_ground(engine, randoms, BUMPS)
        robot_trials.scale_parameters(engine, randoms, self.randomise)
        return {}

    def acting(
        self, engine: Engine, trials: "Trials", motors: Floats
    ) -> Iterator[Callable[[], None]]:
        if self.action_delay or self.motor_noise:
            motors = np.zeros_like(motors)
            yield disturbances.delay(trials, motors, self.action_delay)
        if self.motor_noise:
            yield disturbances.noise(trials, motors, self.motor_noise, Stream.MOTOR_NOISE)
        if self.push:
            trunk = self.stance().trunk
            yield disturbances.pushes(trials, engine, trunk, self.push, self.push_interval)
        yield from super().acting(engine, trials, motors)

    def sensing(self, engine: Engine, trials: "Trials") -> Iterator[Callable[[], None]]:
        yield from super().sensing(engine, trials)
        if self.sensor_noise:
            own = trials.sensors[:, : len(self.sensor_neurons())]
            yield disturbances.noise(trials, own, self.sensor_noise, Stream.SENSOR_NOISE)

    def body_parameters(self) -> BodyParameters:
        if not self.evolving:
            return {}
        from icone.worlds.robot_body import start_value

        spec, model = self._loaded()
        return {
            name: (start_value(spec, model, name, low, high), low, high)
            for name, (low, high) in self.evolving.items()
        }

    def shaped(self, body: Mapping[str, float]) -> "MjModel":
        from icone.worlds.robot_body import shaped_model

        return shaped_model(self._loaded()[0], body)

    def bundled(self, folder: Path) -> Self:
        from icone.worlds.bundling import bundle, refuse_files_in

        if isinstance(self.description, Path):
            return self.but(description=bundle(self.description, folder))
        refuse_files_in(self.description)
        return self

    def _loaded(self) -> tuple["MjSpec", "MjModel"]:
        return self.fitted()[:2]


def _matching(pattern: str, sensors: list[Reading]) -> list[int]:
    names = [sensor.name for sensor in sensors]
    places = [at for at, name in enumerate(names) if name == pattern or fnmatchcase(name, pattern)]
    if not places:
        raise unknown("sensor", pattern, names)
    return places
