"""What a physics engine gives and takes."""

from typing import TYPE_CHECKING, Protocol

from icone.worlds.arrays import Floats, Mask

if TYPE_CHECKING:
    from mujoco import MjModel


class Figure(Protocol):
    """What it takes to draw the trials. Each `Engine` is one."""

    @property
    def model(self) -> "MjModel": ...
    @property
    def body_positions(self) -> Floats: ...
    @property
    def body_rotations(self) -> Floats: ...
    def parameter(self, name: str) -> Floats: ...


class Engine(Protocol):
    """Many copies of one compiled model, stepped together.

    Every array has a row per trial and is then indexed as in MuJoCo. Arrays are live views that
    stay valid for the engine's life, in whatever memory layout suits the engine.
    """

    model: "MjModel"
    joint_positions: Floats
    """`qpos`. Writable before `start`."""
    joint_velocities: Floats
    """`qvel`. Writable before `start`; between steps too, but for a free joint's rotation."""
    commands: Floats
    """`ctrl`. Writable."""
    readings: Floats
    """The values of the model's own sensors, `sensordata`."""
    body_positions: Floats
    """[rows, bodies, 3]"""
    body_rotations: Floats
    """[rows, bodies, 3, 3]"""
    contact_forces: Floats
    """The sum of the contact forces on each of `mjcf.felt_bodies`, in world axes, [rows, n, 3]."""

    def force_limits(self) -> Floats:
        """The least and greatest force of each actuator, [rows, actuators, 2]. Writable."""

    def vary(self, name: str) -> Floats:
        """A field of the model, such as `geom_pos`, per trial. Writable before `start`."""

    def parameter(self, name: str) -> Floats:
        """A field of the model per trial, whether it was varied or not, to be read only."""

    def velocity(self, body: int) -> tuple[Floats, Floats]:
        """The linear and angular velocity of a body's frame in world axes, now: not a view."""

    def start(self) -> Mask | None:
        """Take up the start state and parameters. Returns the trials that broke down, if any."""

    def step(self, active: Mask) -> Mask | None:
        """Advance the active trials by a control step. Returns those that broke down, if any."""
