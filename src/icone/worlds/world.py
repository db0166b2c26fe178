"""A robot and its surroundings."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from icone.declared import Declared
from icone.worlds.any_task import BodyParameters
from icone.worlds.arrays import Floats
from icone.worlds.engine import Engine
from icone.worlds.neurons import Motor, Sensor

if TYPE_CHECKING:
    from mujoco import MjModel, MjSpec

    from icone.worlds.stance import Stance
    from icone.worlds.trials import Trials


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

    def rest_positions(self) -> Floats:
        """The `qpos` of the pose in which the robot stands, facing along x."""
        return np.array(self.model().qpos0)

    def stance(self) -> "Stance":
        """The trunk, the feet and the height in the rest pose."""
        from icone.worlds.stance import stance_of  # MuJoCo is slow to import

        return stance_of(self.model(), self.rest_positions())

    def arrange(self, engine: Engine, randoms: Sequence[np.random.Generator]) -> dict[str, Floats]:
        """Set each trial's start and parameters, drawing only from that trial's generator.

        The arrays returned, with a row per trial, reach the objective in `trials.state`.
        """
        return {}

    def acting(
        self, engine: Engine, trials: "Trials", motors: Floats
    ) -> Iterator[Callable[[], None]]:
        """The calls that hand `motors` to the engine, before each step."""
        from icone.worlds.acting import acting_calls  # Numba is slow to import

        return acting_calls(self.motor_neurons(), engine, motors)

    def sensing(self, engine: Engine, trials: "Trials") -> Iterator[Callable[[], None]]:
        """The calls that write the world's columns of `trials.sensors`, after each step."""
        from icone.worlds.sensing import sensing_calls

        return sensing_calls(self.sensor_neurons(), engine, trials.active, trials.sensors)

    def body_parameters(self) -> BodyParameters:
        """What evolves along with the network. `source` describes the start values."""
        return {}

    def shaped_source(self, body: Mapping[str, float]) -> str | Path:
        """`source` with other values for the body parameters, and all the same elements."""
        raise NotImplementedError(f"{type(self).__name__} has body parameters, so it needs this")

    def bundled(self, folder: Path) -> Self:
        """The same world, reading copies of its files that this call puts into `folder`."""
        return self

    def model(self) -> "MjModel":
        """The compiled model. It is cached and shared, so never change it."""
        return self._loaded()[1]

    def shaped(self, body: Mapping[str, float]) -> "MjModel":
        """The compiled model with these values for the body parameters."""
        from icone.worlds.compiling import compile_spec, parse  # MuJoCo is slow to import

        return compile_spec(parse(self.shaped_source(body), self.felt_bodies(), reshapable=True))

    def _loaded(self) -> tuple["MjSpec", "MjModel"]:
        from icone.worlds.compiling import load_model

        return load_model(self.source(), self.felt_bodies(), bool(self.body_parameters()))
