"""From a robot's file and settings to the model that is simulated."""

import codecs
import functools
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import mujoco
import numpy as np

from icone.errors import IconeError
from icone.worlds.arrays import Floats
from icone.worlds.compiling import compile_spec, instrument, model_files, read
from icone.worlds.fitting import ground, joints, rest_pose
from icone.worlds.fitting.axes import orient
from icone.worlds.fitting.inertia import has_mass, mend_inertias
from icone.worlds.fitting.servos import add_servos
from icone.worlds.fitting.urdf import read_urdf
from icone.worlds.mjcf import joint_name
from icone.worlds.robot_neurons import add_trunk_sensors
from icone.worlds.stance import Stance, solid_geoms, stance_of, trunk_of

if TYPE_CHECKING:
    from icone.worlds.robot import Robot

_URDF_TIMESTEP = 0.005


class Fitted(NamedTuple):
    """It is cached and shared, so never change it."""

    spec: mujoco.MjSpec
    model: mujoco.MjModel
    rest: Floats
    stance: Stance
    repairs: tuple[str, ...]

    def pose(self) -> dict[str, float]:
        """The joints that do not rest where the file has them."""
        model = self.model
        places = {joint_name(model, j): model.jnt_qposadr[j] for j in joints.limb_joints(model)}
        moved = {name: at for name, at in places.items() if self.rest[at] != model.qpos0[at]}
        return {name: round(float(self.rest[at]), 3) for name, at in moved.items()}


def fit(robot: "Robot") -> Fitted:
    source = robot.source()
    files = _files(source, source.stat().st_mtime_ns) if isinstance(source, Path) else []
    return _fit(robot, tuple(file.stat().st_mtime_ns for file in files))


@functools.lru_cache(maxsize=16)
def _files(file: Path, _edited: int) -> list[Path]:
    if read_urdf(file):
        return [file]
    if file.read_bytes().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise _not_utf8(file)
    return model_files(file)


def _not_utf8(source: str | Path) -> IconeError:
    return IconeError(f"cannot load {source}: MuJoCo reads only UTF-8; save it in that encoding")


@functools.lru_cache(maxsize=16)
def _fit(robot: "Robot", _edited: tuple[int, ...]) -> Fitted:
    try:
        fitted = _Fitting(robot).fitted()
        fitted.model.names.decode()
    except UnicodeDecodeError:
        raise _not_utf8(robot.source()) from None
    return fitted


class _Fitting:
    def __init__(self, robot: "Robot") -> None:
        self._robot = robot
        self._urdf = urdf = read_urdf(robot.source())
        self._spec = urdf.spec() if urdf else read(robot.source())
        self._repairs = list(urdf.repairs()) if urdf else []

    def fitted(self) -> Fitted:
        robot, spec = self._robot, self._spec
        self._complete()
        self._repair(orient(spec, self._model, robot, guess=self._urdf is not None))
        if robot.servos or (robot.servos is None and not spec.actuators):
            self._repair(add_servos(spec, self._model, robot))
        self._add_floor()
        rest = self._rest()
        if self._urdf:
            self._repair(ground.exclude_overlaps(spec, self._model, rest))
        stance = stance_of(self._model, rest)
        if robot.bumps:
            ground.add_bumps(spec, self._model, stance, robot.bumps)
            rest = ground.lifted(self._model, rest, stance.trunk, robot.bumps)
        if robot.slope:
            ground.add_slope(spec, self._model, 2 * joints.limb_length(self._model), robot.slope)
        if robot.trunk_sensors:
            add_trunk_sensors(spec, stance)
        instrument(spec, robot.felt_bodies(), bool(robot.evolving))
        self._compile()
        rest.flags.writeable = False
        return Fitted(spec, self._model, rest, stance_of(self._model, rest), tuple(self._repairs))

    def _complete(self) -> None:
        """All that has to be right before it compiles."""
        spec, urdf, floating = self._spec, self._urdf, self._robot.floating
        if floating or (floating is None and not self._is_anchored()):
            self._repairs += joints.float_base(spec)
        if urdf:
            self._repairs += [*joints.split_balls(spec), *mend_inertias(spec)]
            spec.option.timestep = _URDF_TIMESTEP
            for geom in spec.geoms:
                # With MuJoCo's softer default, a light foot sinks in by its whole radius.
                geom.solref[0], geom.solimp[:2] = 2 * _URDF_TIMESTEP, (0.95, 0.99)
        elif spec.meshes and any(geom.contype for geom in spec.geoms if geom.parent.parent):
            spec.compiler.discardvisual = True
            self._repairs.append("Left out the visual shapes.")
        for kind, elements in ("body", spec.bodies), ("joint", spec.joints):
            for index, element in enumerate(elements):
                if not element.name and not getattr(spec, kind)(f"{kind}{index}"):
                    element.name = f"{kind}{index}"
        self._compile()

    def _is_anchored(self) -> bool:
        """In URDF, a root that is named `world` or declares no mass stands for the ground."""
        roots = self._spec.worldbody.bodies
        weightless = all(root.explicitinertial and not has_mass(root) for root in roots)
        return self._urdf is None or self._urdf.names_world or weightless

    def _add_floor(self) -> None:
        model = self._model
        free = (model.jnt_type == int(mujoco.mjtJoint.mjJNT_FREE)).any()
        if free and model.opt.gravity.any() and not ground.has_ground(model):
            lowest = 0.0 if self._urdf else stance_of(model, model.qpos0).ground
            ground.add_floor(self._spec, model, min(lowest, 0.0))
            self._repair(["Added a floor."])
            if not solid_geoms(model).any():
                self._repairs.append("It has no collision shapes, so it falls through that floor.")

    def _rest(self) -> Floats:
        model, pose = self._model, self._robot.pose
        if isinstance(pose, dict):
            return rest_pose.given_pose(model, pose)
        if pose is None and (pose := rest_pose.usual_keyframe(model)) is not None:
            self._repairs.append(f"Took the keyframe {pose or 'without a name'} as the rest pose.")
        if pose is not None and pose != rest_pose.SEARCH:
            return rest_pose.keyframe_pose(model, pose)
        if pose is None and not self._urdf:
            return np.array(model.qpos0)
        if not model.body_dofnum[trunk_of(model)]:
            self._repairs.append("Its base is fixed, so it cannot walk anywhere.")
            return rest_pose.given_pose(model, {})
        rest, stands = rest_pose.searched_pose(model)
        found = "Found a rest pose in which it stands."
        none = "Found no pose in which it stands. Give a pose, or for an arm set floating=False."
        self._repairs.append(found if stands else none)
        return rest

    def _repair(self, repairs: Iterable[str]) -> None:
        if made := list(repairs):
            self._repairs += made
            self._compile()

    def _compile(self) -> None:
        self._model = compile_spec(self._spec, self._robot.source())
