"""Everything that the kernels need to know of a model, gathered into tables."""

import functools
import math

import mujoco
import numpy as np

from icone.worlds.mjcf import with_timestep
from icone.worlds.planar.kernels.constraints import ROWS_PER_CLOSURE, ROWS_PER_CONTACT
from icone.worlds.planar.reading.closures import closures
from icone.worlds.planar.reading.geometry import Geometry
from icone.worlds.planar.reading.parameters import Parameters
from icone.worlds.planar.reading.probes import Probes
from icone.worlds.planar.reading.skeleton import Skeleton
from icone.worlds.planar.reading.support import check_support
from icone.worlds.planar.vectors.memory import Fields

_Integrator = mujoco.mjtIntegrator
_ACCELERATION_ERROR = 0.03
"""In m/s², over the whole mass: less than this is not worth another Newton step."""


class Plan:
    """The tables for some parameters, and the columns through which values pass in and out."""

    def __init__(self, parameters: Parameters) -> None:
        model = self.model = parameters.model
        check_support(parameters)
        self.shapes = {
            "joint_positions": (model.nq,),
            "joint_velocities": (model.nv,),
            "commands": (model.nu,),
            "force_limits": (model.nactuator, 2),
            "readings": (model.nsensordata,),
            "body_positions": (model.nbody, 3),
            "body_rotations": (model.nbody, 3, 3),
        }
        *starts, self.columns = np.cumsum([0, *map(math.prod, self.shapes.values())])
        self.starts = first = dict(zip(self.shapes, starts, strict=True))

        self.skeleton = skeleton = Skeleton(parameters)
        links = skeleton.links(first["joint_velocities"])
        self.geometry = geometry = Geometry(skeleton)
        sensors, poses = Probes(skeleton), Probes(skeleton)
        sensors.add_sensors(first["readings"])
        poses.add_poses(first["body_positions"], first["body_rotations"])
        poses.add_joints(first["joint_positions"], first["joint_velocities"])
        self.constants = sensors.constants | poses.constants
        self.own: dict[str, Fields] = {
            "links": links,
            "actuators": skeleton.actuators(first["commands"], first["force_limits"]),
            "closures": closures(skeleton),
            "shapes": geometry.shapes(skeleton),
            "sensors": sensors.table(),
            "poses": poses.table(),
        }
        count, contacts = len(skeleton.parents), geometry.most_contacts
        self.shared: dict[str, Fields | int] = {
            "families": geometry.families,
            "pairs": geometry.pairs,
            "nodes": skeleton.nodes(),
            "placed": model.ngeom,
            "contacts": contacts,
            "rows": ROWS_PER_CLOSURE * model.neq + count + ROWS_PER_CONTACT * contacts,
            "groups": model.neq + count + len(geometry.pairs["shape"]),
            "path": count,
            "matrix": count**2,
        }
        implicit = model.opt.integrator in (
            _Integrator.mjINT_IMPLICIT,
            _Integrator.mjINT_IMPLICITFAST,
        )
        self.scene: Fields = {
            "runge_kutta": model.opt.integrator == _Integrator.mjINT_RK4,
            "damped": links["damping"].any() or self.own["actuators"]["bias"][..., 2].any(),
            "home": skeleton.of_body[skeleton.of_body > 0][0],
            "timestep": model.opt.timestep,
            "implicit_actuators": implicit,
            "margin": geometry.pairs["softness"]["margin"].max(initial=0),
            "tolerance": links["mass"][:, 1:].sum(axis=1) * _ACCELERATION_ERROR**2,
        }


@functools.lru_cache(maxsize=16)
def standard_plan(model: mujoco.MjModel, period: float) -> Plan:
    """The plan for trials that are all alike."""
    return Plan(Parameters(with_timestep(model, period), 1))
