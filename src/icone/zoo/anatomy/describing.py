"""The quantities for which a world's sensor and motor neurons stand."""

from dataclasses import replace

import mujoco
import numpy as np

from icone.worlds import (
    Command,
    Computed,
    Floats,
    Motor,
    NormalForce,
    Orientation,
    Reading,
    Sensor,
    Strength,
)
from icone.zoo.anatomy.quantities import JOINT_POSITION, Axis, Quantity

_Joint, _Object, _Transmission = mujoco.mjtJoint, mujoco.mjtObj, mujoco.mjtTrn
_WORLD = np.eye(3)
_FRAMES = {
    _Object.mjOBJ_BODY: ("xipos", "ximat", None),
    _Object.mjOBJ_XBODY: ("xpos", "xmat", None),
    _Object.mjOBJ_GEOM: ("geom_xpos", "geom_xmat", "geom_bodyid"),
    _Object.mjOBJ_SITE: ("site_xpos", "site_xmat", "site_bodyid"),
    _Object.mjOBJ_CAMERA: ("cam_xpos", "cam_xmat", "cam_bodyid"),
}
_LOCAL_VECTORS = ("accelerometer", "velocimeter", "force", "gyro", "torque")
_WORLD_VECTORS = ("framepos", "framelin", "frameang", "subtree")
_AXIAL = ("gyro", "torque", "frameang", "subtreeangmom")
_FRAME_AXES = ("framexaxis", "frameyaxis", "framezaxis")


class Describer:
    """Reads a model in its rest pose."""

    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData) -> None:
        self.model, self.data = model, data

    def describe(self, neuron: Sensor | Motor | Quantity) -> Quantity:
        match neuron:
            case Quantity():
                return neuron
            case Reading():
                return replace(self._reading(neuron), name=neuron.name)
            case Command():
                actuator = self.model.actuator(neuron.actuator).id
                found = self._actuator(f"control {neuron.component}", actuator)
                idle = self._idle_control(actuator) if neuron.component == 0 else 0.0
                return replace(_spanning(found, neuron.low, neuron.high, idle), name=neuron.name)
            case Strength():
                found = self._actuator("strength", self.model.actuator(neuron.actuator).id)
                return replace(_unsigned(found), name=neuron.name, low=0.0, high=neuron.high)
            case NormalForce():
                body = self.model.body(neuron.body).id
                return Quantity(neuron.name, "normal force", body, (), 0.0, neuron.high)
            case Orientation():
                body = self.model.body(neuron.body).id
                rotation = self.data.xmat[body].reshape(3, 3)
                about = rotation[:, ("roll", "pitch", "yaw").index(neuron.angle)]
                kind = neuron.angle if _faces_the_mirror(rotation) else None
                return Quantity(neuron.name, kind, body, (Axis(about, axial=True),))
            case Computed():
                return Quantity(neuron.name, None)

    def _reading(self, reading: Reading) -> Quantity:
        part, origin = reading.component, 0.0
        if reading.source == "readings":
            sensor = self.model.sensor(reading.element).id
            found = self._sensor(sensor, part)
            if found.kind in ("jointpos", "tendonpos", "actuatorpos", "framepos", "subtreecom"):
                origin = self.data.sensordata[self.model.sensor_adr[sensor] + part]
        elif reading.source == "joint_velocities":
            joint = self.model.joint(reading.element).id
            found = self._dof("joint velocity", self.model.jnt_dofadr[joint] + part)
        else:
            joint = self.model.joint(reading.element).id
            found = self._position(joint, part)
            origin = self.data.qpos[self.model.jnt_qposadr[joint] + part]
        return _spanning(found, reading.low, reading.high, origin)

    def _position(self, joint: int, part: int) -> Quantity:
        model, body = self.model, self.model.jnt_bodyid[joint]
        kind = _Joint(int(model.jnt_type[joint]))
        if kind == _Joint.mjJNT_BALL:
            found = self._dof("ball", model.jnt_dofadr[joint] + max(part - 1, 0))
            return found if part else Quantity("", "ball w", body)
        if kind == _Joint.mjJNT_FREE and part >= 3:
            return _quaternion(body, self.data.xmat[body].reshape(3, 3), part - 3)
        return self._dof(JOINT_POSITION, model.jnt_dofadr[joint] + part)

    def _dof(self, kind: str, dof: int, sign: float = 1.0) -> Quantity:
        model, data = self.model, self.data
        joint, body = model.dof_jntid[dof], model.dof_bodyid[dof]
        part, own_axes = dof - model.jnt_dofadr[joint], data.xmat[body].reshape(3, 3).T
        match _Joint(int(model.jnt_type[joint])):
            case _Joint.mjJNT_FREE if part < 3:
                axis = Axis(sign * _WORLD[part], turns=False)
            case _Joint.mjJNT_FREE | _Joint.mjJNT_BALL:
                axis = Axis(sign * own_axes[part % 3], axial=True)
            case other:
                axis = Axis(sign * data.xaxis[joint], axial=other == _Joint.mjJNT_HINGE)
        return Quantity("", kind, body, (axis,))

    def _actuator(self, kind: str, actuator: int) -> Quantity:
        model, data = self.model, self.data
        row, through = model.actuator_outadr[actuator], model.actuator_trnid[actuator, 0]
        if model.actuator_trntype[actuator] == int(_Transmission.mjTRN_BODY):
            return Quantity("", kind, through)
        sign = np.sign(model.actuator_gainprm[actuator, 0]) or 1.0
        if model.actuator_trntype[actuator] == int(_Transmission.mjTRN_SITE):
            body, place, rotation = self._frame(_Object.mjOBJ_SITE, through)
            force, torque = (sign * model.actuator_gear[row]).reshape(2, 3)
            axis = Axis(rotation @ (force if force.any() else torque), axial=not force.any())
            return Quantity("", kind, body, (axis,), place=place)
        entries = slice(data.moment_rowadr[row], data.moment_rowadr[row] + data.moment_rownnz[row])
        return self._strongest(
            kind, data.moment_colind[entries], sign * data.actuator_moment[entries]
        )

    def _strongest(self, kind: str, dofs: Floats, moments: Floats) -> Quantity:
        """What acts on several joints, as a tendon does, is known by the one it moves most."""
        if not moments.any():
            return Quantity("", None)
        main = np.abs(moments).round(9).argmax()
        return self._dof(kind, int(dofs[main]), np.sign(moments[main]))

    def _idle_control(self, actuator: int) -> float:
        """The control at which a position servo holds the rest pose. For a motor it is 0."""
        model = self.model
        if model.actuator_biastype[actuator] != int(mujoco.mjtBias.mjBIAS_AFFINE):
            return 0.0
        constant, per_length = model.actuator_biasprm[actuator, :2]
        length = self.data.actuator_length[model.actuator_outadr[actuator]]
        return float(-(constant + per_length * length) / (model.actuator_gainprm[actuator, 0] or 1))

    def _sensor(self, sensor: int, part: int) -> Quantity:
        model = self.model
        kind = mujoco.mjtSensor(int(model.sensor_type[sensor])).name.removeprefix("mjSENS_").lower()
        on, id = _Object(int(model.sensor_objtype[sensor])), model.sensor_objid[sensor]
        if kind == "clock":
            return Quantity("", kind)
        if kind == "ballquat":
            return self._position(id, part)
        if on == _Object.mjOBJ_JOINT:
            found = self._dof(kind, model.jnt_dofadr[id] + part)
            return _unsigned(found) if "limit" in kind else found
        if on == _Object.mjOBJ_ACTUATOR:
            return self._actuator(kind, id)
        return self._frame_sensor(kind, sensor, part) if on in _FRAMES else Quantity("", None)

    def _frame_sensor(self, kind: str, sensor: int, part: int) -> Quantity:
        model = self.model
        body, place, rotation = self._frame(
            model.sensor_objtype[sensor], model.sensor_objid[sensor]
        )
        if kind in ("touch", "rangefinder") and model.sensor_dim[sensor] == 1:
            # Rays that fan out from one point differ in where they lead.
            ray = rotation[:, 2] * model.stat.meansize * (kind == "rangefinder")
            return Quantity("", kind, body, place=place + ray)
        relative = model.sensor_refid[sensor] >= 0
        if kind == "framequat" and not relative:
            return _quaternion(body, rotation, part)
        if not kind.startswith((*_LOCAL_VECTORS, *_WORLD_VECTORS, *_FRAME_AXES)):
            return Quantity("", None, body)
        carrier, basis = (body, rotation) if kind in _LOCAL_VECTORS else (0, _WORLD)
        if relative:
            carrier, _, basis = self._frame(
                model.sensor_reftype[sensor], model.sensor_refid[sensor]
            )
        axes: tuple[Axis, ...] = (Axis(basis[:, part], kind.startswith(_AXIAL), carrier != 0),)
        if kind in _FRAME_AXES:
            axes += (Axis(rotation[:, _FRAME_AXES.index(kind)], turns=body != 0),)
        on_body = body and not kind.startswith("subtree")
        return Quantity("", kind, body or carrier, axes, place=place if on_body else None)

    def _frame(self, kind: int, id: int) -> tuple[int, Floats, Floats]:
        positions, rotations, bodies = _FRAMES[_Object(int(kind))]
        body = getattr(self.model, bodies)[id] if bodies else id
        rotation = getattr(self.data, rotations)[id].reshape(3, 3)
        return int(body), getattr(self.data, positions)[id], rotation


def _spanning(found: Quantity, low: float, high: float, origin: float) -> Quantity:
    return replace(found, low=low - origin, high=high - origin)


def _unsigned(found: Quantity) -> Quantity:
    """A magnitude: with each axis twice, it still names its joint, but has no direction."""
    return replace(found, axes=found.axes * 2)


def _quaternion(body: int, rotation: Floats, part: int) -> Quantity:
    axes = (Axis(_WORLD[part - 1], axial=True, turns=False),) if part else ()
    return Quantity("", f"quaternion {part}" if _faces_the_mirror(rotation) else None, body, axes)


def _faces_the_mirror(rotation: Floats) -> bool:
    """Only in such a frame does the mirror merely change signs of angles and quaternions."""
    return bool(rotation[1, 1] > 0.99)
