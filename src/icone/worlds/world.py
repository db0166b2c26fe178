"""A robot and its surroundings."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from icone.declared import Declared
from icone.worlds.arrays import Floats
from icone.worlds.engine import Engine
from icone.worlds.neurons import Motor, Sensor

if TYPE_CHECKING:
    from mujoco import MjModel


class World(Declared):
    """A MuJoCo model, the neurons through which it is controlled, and how its trials vary."""

    @abstractmethod
    def source(self) -> str | Path:
        """The model, as MJCF text or as a file."""

    @abstractmethod
    def sensor_neurons(self) -> Sequence[Sensor]:
        """What each sensor neuron measures."""

    @abstractmethod
    def motor_neurons(self) -> Sequence[Motor]:
        """What each motor neuron sets."""

    def felt_bodies(self) -> tuple[str, ...] | None:
        """The bodies whose contacts are measured, at a small cost each. None means all."""
        return None

    def arrange(self, engine: Engine, randoms: Sequence[np.random.Generator]) -> dict[str, Floats]:
        """Set each trial's start and parameters, drawing only from that trial's generator.

        The arrays returned, with a row per trial, reach the objective in `trials.state`.
        """
        return {}

    def bundled(self, folder: Path) -> Self:
        """The same world, reading copies of its files that this call puts into `folder`."""
        return self

    def model(self) -> "MjModel":
        """The compiled model. It is cached and shared, so never change it."""
        from icone.worlds.compiling import compile_model  # MuJoCo is slow to import

        return compile_model(self.source(), self.felt_bodies())
