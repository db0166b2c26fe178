"""A model's joints, masses and actuators as tables."""

import mujoco
import numpy as np

from icone.worlds.arrays import Floats, Integers
from icone.worlds.planar.reading.parameters import SLACK, XZ, Parameters
from icone.worlds.planar.reading.softness import softness
from icone.worlds.planar.reading.support import changed_flags
from icone.worlds.planar.vectors.memory import Fields

_FREE, _HINGE = int(mujoco.mjtJoint.mjJNT_FREE), int(mujoco.mjtJoint.mjJNT_HINGE)
_FREE_AXES = np.eye(3)[[0, 2, 1]]


class Skeleton:
    """The links: one for each hinge or slide, and three for a free joint (x, z and pitch).

    Arrays have an entry for every link. The world's comes first and is a placeholder.
    """

    def __init__(self, parameters: Parameters) -> None:
        self.parameters, self.model = parameters, (model := parameters.model)
        self.of_body: Integers = np.zeros(model.nbody, np.int64)
        self.of_joint: Integers = np.zeros(model.njnt, np.int64)
        """Its last link."""
        found = [(0, 0, 0)]
        for body in range(1, model.nbody):
            link = self.of_body[model.body_parentid[body]]
            for joint in model.body_jntadr[body] + np.arange(model.body_jntnum[body]):
                for part in range(3 if model.jnt_type[joint] == _FREE else 1):
                    found.append((link, joint, part))
                    self.of_joint[joint] = link = len(found) - 1
            self.of_body[body] = link
        self.parents, self.joints, parts = np.array(found).T
        self.real = np.arange(len(found)) > 0
        self.free = model.jnt_type[self.joints] == _FREE
        self.hinged = np.where(self.free, parts == 2, model.jnt_type[self.joints] == _HINGE)
        self.places = model.jnt_qposadr[self.joints] + np.array([0, 2, 3])[parts]
        """In `qpos`. For a free joint's pitch, that of its quaternion."""
        self.dofs = model.jnt_dofadr[self.joints] + np.array([0, 2, 4])[parts]
        self.anchors = parameters["xanchor"][:, self.joints, XZ] * self.real[:, None]
        axes = parameters["xaxis"][:, self.joints]
        self._axes = np.where(self.free[:, None], _FREE_AXES[parts], axes)

    def from_anchor(self, points: Floats, links: Integers | int) -> Floats:
        return points[..., XZ] - self.anchors[:, links]

    def links(self, first_speed: int) -> Fields:
        given, model, joints, dofs = self.parameters, self.model, self.joints, self.dofs
        sideways = self._axes[..., 1]
        askew = (np.abs(np.abs(sideways) - self.hinged) > SLACK)[:, self.of_joint]
        given.refuse("joint", askew, "hinges must turn about y, and slides run in the x-z plane")
        sprung = given["jnt_stiffness"] * (model.jnt_type == _FREE) != 0
        given.refuse("joint", sprung, "a free joint cannot have a spring")
        # A turn about y takes z towards x, which is negative here.
        turn = -np.sign(sideways) * self.hinged
        flipped = (turn * -np.sign(self._axes[0, :, 1]) < 0)[:, self.of_joint]
        given.refuse("joint", flipped, "its axis is reversed in some trials")
        limited = model.jnt_limited[joints] & self.real
        gravity = model.opt.gravity[XZ] * ("gravity" not in changed_flags(model))
        limits = softness(given, model.jnt_solref, model.jnt_solimp, model.jnt_margin)
        pitch = self.free & self.hinged
        return {
            "parent": self.parents,
            "limited": limited,
            "speed_column": np.where(pitch, -1, first_speed + dofs),
            "turn": turn[0],
            "softness": limits[joints],
            "slide": self._axes[..., XZ] * ~self.hinged[:, None],
            "offset": self.anchors - self.anchors[:, self.parents],
            "rest": given["qpos0"][:, self.places] * ~pitch,
            "armature": given["dof_armature"][:, dofs],
            "damping": given["dof_damping"][:, dofs],
            "stiffness": given["jnt_stiffness"][:, joints],
            "spring_rest": given["qpos_spring"][:, self.places],
            "low": given["jnt_range"][:, joints, 0],
            "high": given["jnt_range"][:, joints, 1],
            "mobility": given["dof_invweight0"][:, dofs],
            **self._masses(),
            "heading": np.tile([1.0, 0.0], (len(joints), 1)),
            "bias": np.outer(~self.real, [*-gravity, 0]),
        }

    def nodes(self) -> Fields:
        last = np.arange(len(self.parents))
        for link, parent in reversed(list(enumerate(self.parents))):
            last[parent] = max(last[parent], last[link])
        return {"parent": self.parents, "last": last}

    def actuators(self, first_command: int, first_limit: int) -> Fields:
        given, model = self.parameters, self.model
        links, numbers = self.of_joint[model.actuator_trnid[:, 0]], np.arange(model.nactuator)
        given.refuse("actuator", self.free[links], "it drives a free joint")
        endless = [-np.inf, np.inf]
        commands = np.where(
            model.actuator_ctrllimited[:, None], given["actuator_ctrlrange"], endless
        )
        return {
            "link": links,
            "command_column": first_command + numbers,
            "limit_column": np.where(model.actuator_forcelimited, first_limit + 2 * numbers, -1),
            "gear": given["actuator_gear"][..., 0],
            "gain": given["actuator_gainprm"][..., 0],
            "bias": given["actuator_biasprm"][..., :3] * model.actuator_biastype[:, None],
            "command_low": commands[..., 0],
            "command_high": commands[..., 1],
            "low": np.full(len(links), -np.inf),
            "high": np.full(len(links), np.inf),
        }

    def _masses(self) -> Fields:
        """Of all the bodies on each link together."""
        given, carried = self.parameters, self.of_body
        centres, axes = given.frames("body_i", np.arange(len(carried)))
        masses, centres = given["body_mass"], self.from_anchor(centres, carried)
        moments = (given["body_inertia"] * axes[..., 1, :] ** 2).sum(axis=-1)

        def total(values: Floats) -> Floats:
            sums = np.zeros((len(values), len(self.real), *values.shape[2:]))
            np.add.at(sums.swapaxes(0, 1), carried, values.swapaxes(0, 1))
            return sums

        mass = total(masses)
        centre = total(masses[..., None] * centres) / np.maximum(mass, 1e-300)[..., None]
        spread = masses * ((centres - centre[:, carried]) ** 2).sum(axis=-1)
        return {"mass": mass, "centre": centre, "moment": total(moments + spread)}
