"""What a world's sensor and motor neurons stand for.

These are descriptions only. `sensing` and `acting` carry them out on any engine.
"""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Reading:
    """One number of the simulation, with `low` to `high` mapped to -1 to 1."""

    name: str
    source: Literal["joint_positions", "joint_velocities", "readings"]
    """The engine's array that holds the number."""
    element: str | int
    """The joint, or for "readings" the model's sensor, by name or by id."""
    low: float
    high: float
    component: int = 0
    wraps: bool = False
    """Whether values beyond the range come round again, as angles do, or saturate."""


@dataclass(frozen=True)
class NormalForce:
    """The contact force along a body's z axis, with 0 to `high` newtons mapped to -1 to 1."""

    name: str
    body: str
    high: float


@dataclass(frozen=True)
class Orientation:
    """One angle of a body's orientation, with ±180° mapped to ±1.

    The body turns by yaw about z, then by roll about its x, then by pitch about its y. With pitch
    last, a body that tumbles forwards covers the full circle and never meets a singularity.
    """

    name: str
    body: str
    angle: Literal["pitch", "roll", "yaw"]


@dataclass(frozen=True)
class Computed:
    """A sensor whose column the world writes itself, in its `sensing`."""

    name: str


@dataclass(frozen=True)
class Command:
    """A motor neuron that sets an actuator's control, with -1 to 1 mapped to `low` to `high`."""

    name: str
    actuator: str | int
    low: float
    high: float
    component: int = 0


@dataclass(frozen=True)
class Strength:
    """A motor neuron that limits an actuator's force: to `high` at 1, to nothing at or below 0.

    With a `Command` on the same position actuator it makes a servo that can go limp.
    The actuator needs a `forcerange` in the model.
    """

    name: str
    actuator: str | int
    high: float


Sensor = Reading | NormalForce | Orientation | Computed
Motor = Command | Strength
