"""MuJoCo as an engine."""

from collections.abc import Callable

import mujoco
import numpy as np
from mujoco.batch import Batch, SimulationError

from icone.worlds.arrays import Floats, Mask
from icone.worlds.mjcf import felt_bodies, with_timestep


class MujocoEngine:
    """An `Engine` on one thread. All trials share one `MjData`, so each costs only its state.

    Joint states are current. Poses, contacts and readings are one physics step older,
    as after `mj_step`.
    """

    def __init__(self, model: mujoco.MjModel, rows: int, period: float) -> None:
        self.model = with_timestep(model, period)
        self._substeps = round(period / self.model.opt.timestep)
        self._batch = batch = Batch(self.model, rows, nthread=1)
        self._varied = False
        self.joint_positions: Floats = batch.bind("qpos")
        self.joint_velocities: Floats = batch.bind("qvel")
        self.commands: Floats = batch.bind("ctrl")
        self.readings: Floats = batch.bind("sensordata")
        self.body_positions: Floats = batch.bind("xpos")
        self.body_rotations: Floats = batch.bind("xmat").reshape(rows, -1, 3, 3)
        felt = len(felt_bodies(model))  # their sensors come last
        self.contact_forces = self.readings[:, model.nsensordata - 3 * felt :].reshape(
            rows, felt, 3
        )
        self._twists: Floats = batch.bind("cvel")
        self._centres: Floats = batch.bind("subtree_com")
        self._warnings = batch.warning[:, :, 1]

    def force_limits(self) -> Floats:
        limits: Floats = self._batch.expand("actuator_forcerange")
        return limits

    def vary(self, name: str) -> Floats:
        self._varied = True
        values: Floats = self._batch.expand(name)
        return values

    def parameter(self, name: str) -> Floats:
        values: Floats | None = self._batch.expanded(name)
        shared = getattr(self.model, name)
        shape = (self._batch.nsim, *shared.shape)
        return np.broadcast_to(shared, shape) if values is None else values

    def velocity(self, body: int) -> tuple[Floats, Floats]:
        # MuJoCo's twist is taken at the centre of mass of the body's whole tree.
        angular, linear = self._twists[:, body, :3], self._twists[:, body, 3:]
        lever = self.body_positions[:, body] - self._centres[:, self.model.body_rootid[body]]
        return linear + np.cross(angular, lever), angular.copy()

    def start(self) -> Mask | None:
        if self._varied:
            # Without this, collisions are still sought where the geoms used to be.
            self._batch.set_const()
        return self._broken(self._batch.forward, None)

    def step(self, active: Mask) -> Mask | None:
        return self._broken(self._batch.step, active, self._substeps)

    def _broken(self, call: Callable[..., None], *arguments: object) -> Mask | None:
        try:
            call(*arguments)
        except SimulationError as error:
            self._warnings[error.ids] = 1
        # An unstable simulation is silently reset; only its warning counters tell.
        if not np.count_nonzero(self._warnings):
            return None
        broken: Mask = self._warnings.any(axis=1)
        self._warnings[:] = 0
        return broken
