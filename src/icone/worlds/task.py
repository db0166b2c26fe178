"""What a controller is evolved for."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from icone.declared import Declared
from icone.errors import IconeError, listing
from icone.worlds.objective import Objective
from icone.worlds.world import World


class Task(Declared):
    """A world, an objective, a trial length and a control rate."""

    world: World = Field(kw_only=False)
    """The robot and its surroundings."""
    objective: Objective = Field(kw_only=False)
    """What counts as doing well."""
    steps: int = Field(default=1500, ge=1)
    """Control steps in a trial."""
    rate: float = Field(default=100.0, gt=0)
    """Control steps per second."""
    engine: Literal["mujoco", "planar"] = "mujoco"
    """What simulates the world: MuJoCo in 3D, or the faster engine for the x-z plane."""

    @property
    def sensors(self) -> tuple[str, ...]:
        """The names of the sensor neurons: the world's, then the objective's inputs."""
        physical = [sensor.name for sensor in self.world.sensor_neurons()]
        return _distinct("sensor", (*physical, *self.objective.inputs))

    @property
    def motors(self) -> tuple[str, ...]:
        """The names of the motor neurons."""
        return _distinct("motor", tuple(motor.name for motor in self.world.motor_neurons()))

    def bundled(self, folder: Path) -> Self:
        """The same task, reading copies of its files that this call puts into `folder`."""
        world = self.world.bundled(folder)
        return self if world is self.world else self.but(world=world)

    def verdict(self, metrics: Mapping[str, ArrayLike]) -> str:
        """A short phrase on how well several trials went, or "" if the objective has none."""
        columns = {name: np.asarray(values, float) for name, values in metrics.items()}
        return self.objective.verdict(columns, self.world)


def _distinct(what: str, names: tuple[str, ...]) -> tuple[str, ...]:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise IconeError(f"each {what} needs a name of its own; repeated: {listing(repeated)}")
    return names
