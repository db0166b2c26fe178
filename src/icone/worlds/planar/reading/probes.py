"""The numbers that the engine reports, as tables of probes."""

from typing import Any

import mujoco
import numpy as np

from icone.worlds.arrays import Floats
from icone.worlds.mjcf import felt_bodies
from icone.worlds.planar.kernels.records import Quantity
from icone.worlds.planar.reading.parameters import SLACK, XZ
from icone.worlds.planar.reading.side_view import SideView
from icone.worlds.planar.reading.skeleton import Skeleton
from icone.worlds.planar.vectors.memory import Fields

_Object = mujoco.mjtObj
_WORLD = np.eye(3)[None]
_SHARED = ("quantity", "link", "element", "column", "local", "cutoff")
_DEFAULTS: Fields = {
    "element": 0,
    "local": False,
    "cutoff": np.inf,
    "radius": np.zeros(1),
    **dict.fromkeys(("vector", "direction", "half"), np.zeros((1, 2))),
}


class Probes:
    """Collects a table of probes. Numbers that never change go into `constants` instead."""

    def __init__(self, skeleton: Skeleton) -> None:
        self._skeleton, self._given, self._model = skeleton, skeleton.parameters, skeleton.model
        self._probes: list[Fields] = []
        self.constants: dict[int, Floats] = {}

    def table(self) -> Fields:
        fields: Fields = {name: [probe[name] for probe in self._probes] for name in _SHARED}
        for name in _DEFAULTS.keys() - fields.keys() if self._probes else ():
            fields[name] = np.stack(np.broadcast_arrays(*(p[name] for p in self._probes)), axis=1)
        return fields

    def add_poses(self, positions: int, rotations: int) -> None:
        """Every body's place and axes, from these columns on."""
        for body, link in enumerate(self._skeleton.of_body):
            self._point(positions + 3 * body, link, self._given["xpos"][:, body])
            for axis in range(3):
                vector = self._given.body_axes[:, body, :, axis]
                self._axis(rotations + 9 * body + axis, link, vector, stride=3)

    def add_joints(self, positions: int, velocities: int) -> None:
        skeleton = self._skeleton
        for link in range(1, len(skeleton.parents)):
            place, dof = positions + skeleton.places[link], velocities + skeleton.dofs[link]
            if skeleton.free[link] and skeleton.hinged[link]:
                body = self._model.jnt_bodyid[skeleton.joints[link]]
                start = self._given["qpos0"][:, skeleton.places[link] + np.arange(4)]
                w, x, y, z = start.T
                for part, quarter in enumerate((y, -z, -w, x)):
                    vector = np.stack([start[:, part], quarter], axis=-1)
                    self._add(Quantity.QUATERNION, place + part, link, vector=vector)
                for part in range(3):
                    share = self._given.body_axes[:, body, 1, part]
                    self._joint(dof - 1 + part, link, share, of_speed=True)
            else:
                self._joint(place, link, np.ones(1), of_speed=False)
                self._joint(dof, link, np.ones(1), of_speed=True)

    def add_sensors(self, first: int) -> None:
        model = self._model
        own = model.nsensor - len(felt_bodies(model))
        for sensor in range(model.nsensor):
            column, start = first + model.sensor_adr[sensor], len(self._probes)
            if sensor >= own:
                body = model.sensor_refid[sensor]
                self._components(Quantity.CONTACT_FORCE, column, 0, _WORLD, element=body)
            elif not self._sensor(sensor, column):
                self._given.refuse("sensor", np.arange(own) == sensor, "its kind is not supported")
            if model.sensor_datatype[sensor] <= int(mujoco.mjtDataType.mjDATATYPE_POSITIVE):
                for probe in self._probes[start:]:
                    probe["cutoff"] = model.sensor_cutoff[sensor] or np.inf

    def _sensor(self, sensor: int, column: int) -> bool:
        """Says whether it is of a known kind."""
        model, skeleton, element = self._model, self._skeleton, self._model.sensor_objid[sensor]
        kind = mujoco.mjtSensor(model.sensor_type[sensor]).name.removeprefix("mjSENS_").lower()
        if kind in ("jointpos", "jointvel"):
            self._joint(column, skeleton.of_joint[element], np.ones(1), kind == "jointvel")
        elif kind in ("actuatorpos", "actuatorvel"):
            link = skeleton.of_joint[model.actuator_trnid[element, 0]]
            gear = self._given["actuator_gear"][:, element, 0]
            self._joint(column, link, gear, kind == "actuatorvel")
        elif kind == "actuatorfrc":
            self._add(Quantity.ACTUATOR_FORCE, column, 0, element=element)
        else:
            return self._frame_sensor(sensor, kind, column)
        return True

    def _frame_sensor(self, sensor: int, kind: str, column: int) -> bool:
        frame = self._frame(
            _Object(self._model.sensor_objtype[sensor]), self._model.sensor_objid[sensor]
        )
        if frame is None or self._model.sensor_refid[sensor] >= 0:
            return False
        body, point, axes = frame
        link, local = self._skeleton.of_body[body], not kind.startswith("frame")
        fixed, basis = self._skeleton.from_anchor(point, link), axes if local else _WORLD
        if kind == "framepos":
            self._point(column, link, point)
        elif kind in ("framexaxis", "frameyaxis", "framezaxis"):
            self._axis(column, link, axes[..., "xyz".index(kind[5])])
        elif kind in ("velocimeter", "framelinvel"):
            self._components(Quantity.VELOCITY, column, link, basis, vector=fixed, local=local)
        elif kind in ("accelerometer", "framelinacc"):
            self._components(Quantity.ACCELERATION, column, link, basis, vector=fixed, local=local)
        elif kind in ("gyro", "frameangvel"):
            for part in range(3):
                self._add(Quantity.SPIN, column + part, link, vector=-basis[:, [1, 1], part])
        elif kind == "touch":
            sites, site = SideView(self._given, "site_"), self._model.sensor_objid[sensor]
            outline = {"half": sites.halves[:, site], "radius": sites.radii[:, site]}
            outline |= {"vector": fixed, "direction": sites.headings[:, site]}
            self._add(Quantity.TOUCH, column, link, element=body, **outline)
            return bool(sites.possible[:, site].all())
        else:
            return False
        return True

    def _frame(self, kind: Any, element: int) -> tuple[int, Floats, Floats] | None:
        """The body that carries an element, and the element's place and axes."""
        given, model = self._given, self._model
        if kind == _Object.mjOBJ_XBODY:
            return element, given["xpos"][:, element], given.body_axes[:, element]
        known = {
            _Object.mjOBJ_BODY: ("body_i", np.arange(model.nbody)),
            _Object.mjOBJ_GEOM: ("geom_", model.geom_bodyid),
            _Object.mjOBJ_SITE: ("site_", model.site_bodyid),
        }
        if kind not in known:
            return None
        points, axes = given.frames(*known[kind])
        return known[kind][1][element], points[:, element], axes[:, element]

    def _joint(self, column: int, link: int, scale: Floats, of_speed: bool) -> None:
        if scale.any():
            self._add(
                Quantity.JOINT, column, link, vector=np.outer(scale, [not of_speed, of_speed])
            )

    def _point(self, column: int, link: int, point: Floats) -> None:
        self.constants |= {column + part: point[:, part] for part in range(3)}
        if link:
            fixed = self._skeleton.from_anchor(point, link)
            self._components(Quantity.POINT, column, link, _WORLD, vector=fixed)

    def _axis(self, column: int, link: int, vector: Floats, stride: int = 1) -> None:
        vector = np.where(np.abs(vector) > SLACK**2, vector, 0)
        self.constants |= {column + stride * part: vector[:, part] for part in range(3)}
        if link and vector[:, XZ].any():
            self._components(Quantity.AXIS, column, link, _WORLD, stride, vector=vector[:, XZ])

    def _components(
        self,
        quantity: Quantity,
        column: int,
        link: int,
        basis: Floats,
        stride: int = 1,
        **rest: Any,
    ) -> None:
        """A probe for each axis of the basis that is not sideways."""
        for part in range(3):
            direction = np.where(np.abs(basis[:, XZ, part]) > SLACK**2, basis[:, XZ, part], 0)
            if direction.any():
                self._add(quantity, column + stride * part, link, direction=direction, **rest)

    def _add(self, quantity: Quantity, column: int, link: int, **fields: Any) -> None:
        self._probes.append(
            _DEFAULTS | {"quantity": quantity, "column": column, "link": link} | fields
        )
