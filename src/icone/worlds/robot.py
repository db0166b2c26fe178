"""Any MuJoCo model as a world."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
from pydantic import Field, field_validator

from icone.errors import IconeError, unknown
from icone.worlds.any_task import BodyParameters
from icone.worlds.arrays import Floats
from icone.worlds.engine import Engine
from icone.worlds.mjcf import hinge_addresses
from icone.worlds.neurons import Command, Reading
from icone.worlds.world import World

if TYPE_CHECKING:
    from mujoco import MjModel


class Robot(World):
    """An MJCF model. Its joints and sensors become sensor neurons, and its actuators motors."""

    mjcf: Path | str = Field(kw_only=False)
    """The model's file, or its XML text."""
    start_noise: float = Field(default=0.01, ge=0)
    """The standard deviation of the noise on each hinge's start angle, in radians."""
    joint_speed: float = Field(default=10.0, gt=0)
    """The speed at which a joint's velocity neuron saturates, in radians or metres per second."""
    sensor_ranges: dict[str, tuple[float, float]] = {}
    """For sensor neurons named here, the values that map to -1 and 1."""
    evolving: dict[str, tuple[float, float]] = {}
    """The range of each value of the model that evolves, by a name such as `hip/damping`."""

    @field_validator("mjcf")
    @classmethod
    def _locate(cls, mjcf: Path | str) -> Path | str:
        if isinstance(mjcf, str) and mjcf.lstrip().startswith("<"):
            return mjcf
        file = Path(mjcf).expanduser().resolve()
        if not file.is_file():
            raise ValueError(f"there is no file {file}; give an MJCF file or its XML text")
        return file

    @field_validator("sensor_ranges", "evolving")
    @classmethod
    def _wide(cls, ranges: dict[str, tuple[float, float]]) -> dict[str, tuple[float, float]]:
        for name, (low, high) in ranges.items():
            if low == high:
                raise ValueError(f"the range of {name} needs two different ends, not {low} twice")
        return ranges

    def source(self) -> str | Path:
        return self.mjcf

    def sensor_neurons(self) -> list[Reading]:
        from icone.worlds.robot_neurons import joint_sensors, own_sensors  # MuJoCo is slow

        model = self.model()
        sensors = [*joint_sensors(model, self.joint_speed), *own_sensors(model)]
        names = [sensor.name for sensor in sensors]
        for name, (low, high) in self.sensor_ranges.items():
            if name not in names:
                raise unknown("sensor", name, names)
            place = names.index(name)
            sensors[place] = replace(sensors[place], low=low, high=high, wraps=False)
        return sensors

    def motor_neurons(self) -> list[Command]:
        from icone.worlds.robot_neurons import actuator_motors

        motors = list(actuator_motors(self.model()))
        if not motors:
            raise IconeError("the model has no actuator; add one, such as <motor joint=...>")
        return motors

    def arrange(self, engine: Engine, randoms: Sequence[np.random.Generator]) -> dict[str, Floats]:
        shake_hinges(engine, randoms, self.start_noise)
        return {}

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

        if isinstance(self.mjcf, Path):
            return self.but(mjcf=bundle(self.mjcf, folder))
        refuse_files_in(self.mjcf)
        return self

    def _reshapable(self) -> bool:
        return bool(self.evolving)


def shake_hinges(engine: Engine, randoms: Sequence[np.random.Generator], deviation: float) -> None:
    """Add Gaussian noise to every hinge's start angle.

    Without it, a mirrored controller in a mirrored pose would never leave that pose.
    """
    hinges = hinge_addresses(engine.model)
    noise = [random.normal(0.0, deviation, len(hinges)) for random in randoms]
    engine.joint_positions[:, hinges] += noise
