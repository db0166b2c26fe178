"""The planar engine."""

import math

import mujoco
import numpy as np

from icone.worlds.arrays import Floats, Mask
from icone.worlds.mjcf import felt_bodies
from icone.worlds.planar.blocks import Blocks
from icone.worlds.planar.reading.parameters import SHAPE_FIELDS, SLACK, XZ, Parameters
from icone.worlds.planar.reading.plan import Plan, standard_plan
from icone.worlds.planar.reading.skeleton import Skeleton
from icone.worlds.planar.vectors.lanes import WIDTH
from icone.worlds.planar.vectors.memory import Fields
from icone.worlds.rotations import rotation_matrices


class PlanarEngine:
    """An `Engine` for motion in the x-z plane. Its values are as old as `MujocoEngine`'s."""

    def __init__(self, model: mujoco.MjModel, rows: int, period: float) -> None:
        self._plan = plan = standard_plan(model, period)
        self.model = model = plan.model
        self._rows, self._substeps = rows, round(period / model.opt.timestep)
        self._parameters = Parameters(model, rows)
        # Whole blocks, and spare rows for idle lanes to write to.
        self._columns = np.zeros((plan.columns, -(-rows // WIDTH) * WIDTH + 8))
        self.joint_positions = self._view("joint_positions")
        self.joint_velocities = self._view("joint_velocities")
        self.commands = self._view("commands")
        self.readings = self._view("readings")
        self.body_positions = self._view("body_positions")
        self.body_rotations = self._view("body_rotations")
        felt = len(felt_bodies(model))  # their sensors come last
        self.contact_forces = self.readings[:, model.nsensordata - 3 * felt :].reshape(
            rows, felt, 3
        )
        self.joint_positions[:] = model.qpos0
        self._limits = self._view("force_limits")
        self._limits[:] = model.actuator_forcerange

    def force_limits(self) -> Floats:
        return self._limits

    def vary(self, name: str) -> Floats:
        return self._limits if name == "actuator_forcerange" else self._parameters.vary(name)

    def parameter(self, name: str) -> Floats:
        values = self._limits if name == "actuator_forcerange" else self._parameters.given(name)
        return np.broadcast_to(values, (self._rows, *values.shape[1:]))

    def velocity(self, body: int) -> tuple[Floats, Floats]:
        twist = self._blocks.link_field("twist", self._plan.skeleton.of_body[body])
        lever = self.body_positions[:, body, XZ] + self._blocks.link_field("anchor", 0)
        linear, angular = np.zeros((2, self._rows, 3))
        linear[:, XZ] = twist[:, :2] + twist[:, 2:] * lever[:, ::-1] * [-1, 1]
        angular[:, 1] = -twist[:, 2]
        return linear, angular

    def start(self) -> Mask | None:
        plan, varied = self._plan, self._parameters.varied.keys()
        on_geoms = self.model.sensor_objtype == int(mujoco.mjtObj.mjOBJ_GEOM)
        if varied - SHAPE_FIELDS or (varied and on_geoms.any()):
            plan = Plan(self._parameters)
        own = plan.own | {"links": plan.own["links"] | self._state(plan.skeleton)}
        if varied and plan is self._plan:
            # A new track for each trial is common, and needs no new plan.
            own["shapes"] = plan.geometry.shapes(Skeleton(self._parameters))
        for column, values in plan.constants.items():
            self._columns[column, : self._rows] = values
        self._blocks = Blocks(self._rows, self._columns, plan.scene, own, plan.shared)
        return self._blocks.advance(np.ones(self._rows, bool), 0)

    def step(self, active: Mask) -> Mask | None:
        return self._blocks.advance(active, self._substeps)

    def _view(self, name: str) -> Floats:
        start, shape = self._plan.starts[name], self._plan.shapes[name]
        return self._columns[start : start + math.prod(shape), : self._rows].T.reshape(
            self._rows, *shape
        )

    def _state(self, skeleton: Skeleton) -> Fields:
        """The links' start, from the joints' positions and velocities."""
        model, given, moving = self.model, self.joint_positions, self.joint_velocities
        positions, speeds = given[:, skeleton.places], moving[:, skeleton.dofs]
        rest = self._parameters["qpos0"]
        for link in np.flatnonzero(skeleton.free & skeleton.hinged):
            place, dof = skeleton.places[link], skeleton.dofs[link] - 1
            back = rotation_matrices(rest[:, place : place + 4]).swapaxes(1, 2)
            turn = rotation_matrices(given[:, place : place + 4]) @ back
            spin = (moving[:, dof : dof + 3, None] * back).sum(axis=1)
            positions[:, link], speeds[:, link] = (
                np.arctan2(turn[:, 0, 2], turn[:, 0, 0]),
                spin[:, 1],
            )
            aside = given[:, place - 2] - rest[:, place - 2], moving[:, dof - 2]
            leaves = np.any(np.abs([1 - turn[:, 1, 1], *aside, *spin.T[XZ]]) > SLACK)
            wrong = leaves & (np.arange(model.njnt) == skeleton.joints[link])
            self._parameters.refuse("joint", wrong, "it starts out of the x-z plane")
        return {"position": positions, "speed": speeds}
