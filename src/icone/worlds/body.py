"""One rigid body, in all trials."""

from functools import cached_property

from icone.worlds.arrays import Floats, Mask
from icone.worlds.engine import Engine
from icone.worlds.mjcf import contact_slot, find


class Body:
    """A body of the model. Each array has a row per trial and is in world axes.

    `position`, `rotation` and `contact_force` follow the simulation: copy one to keep its value.
    """

    def __init__(self, engine: Engine, name: str) -> None:
        self._engine = engine
        self.name = name
        self.index = find(engine.model, "body", name)
        """Its place in `Trials.body_positions`."""
        self.position: Floats = engine.body_positions[:, self.index]
        """The origin of its frame, [rows, 3]."""
        self.rotation: Floats = engine.body_rotations[:, self.index]
        """[rows, 3, 3]. The columns are its own axes, so `rotation[:, 2, 2]` is 1 when upright."""

    @property
    def velocity(self) -> Floats:
        """Metres per second, [rows, 3]."""
        return self._engine.velocity(self.index)[0]

    @property
    def angular_velocity(self) -> Floats:
        """Radians per second, [rows, 3]."""
        return self._engine.velocity(self.index)[1]

    @cached_property
    def contact_force(self) -> Floats:
        """The sum of the forces of all that touches it, in newtons, [rows, 3]."""
        return self._engine.contact_forces[:, contact_slot(self._engine.model, self.name)]

    @property
    def touching(self) -> Mask:
        """Whether anything presses on it, [rows]."""
        touching: Mask = (self.contact_force != 0).any(axis=1)
        return touching
