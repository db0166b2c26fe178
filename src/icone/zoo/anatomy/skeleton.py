"""A model in its rest pose, as a tree of the parts that move against each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import mujoco
import numpy as np

from icone.worlds import Floats
from icone.zoo.anatomy.quantities import Quantity


class Joint(NamedTuple):
    id: int
    kind: str
    """One of "free", "ball", "slide" and "hinge"."""
    anchor: Floats
    axis: Floats


@dataclass(eq=False)
class Segment:
    """A body with all that is welded to it."""

    id: int
    name: str
    joints: list[Joint]
    centre: Floats
    """The middle of its shapes. Real models state their centres of mass less carefully."""
    mass: float
    mass_centre: Floats
    friction: float
    neurons: list[Quantity]
    motors: list[Quantity]
    children: list["Segment"]

    def subtree(self) -> Iterator["Segment"]:
        yield self
        for child in self.children:
            yield from child.subtree()

    @property
    def motor_count(self) -> int:
        """In its subtree."""
        return sum(len(segment.motors) for segment in self.subtree())


def skeleton(
    model: mujoco.MjModel,
    data: mujoco.MjData,
    sensors: Sequence[Quantity],
    motors: Sequence[Quantity],
) -> Segment:
    """The world's segment. Branches without any neuron are left out."""
    welds = model.body_weldid
    parents = welds[model.body_parentid]

    def segment(id: int) -> Segment:
        geoms, bodies = welds[model.geom_bodyid] == id, welds == id
        volumes = model.geom_rbound[geoms] ** 3
        children = map(
            segment, (b for b in range(1, model.nbody) if welds[b] == b != parents[b] == id)
        )
        return Segment(
            id=id,
            name=model.body(id).name or f"body {id}",
            joints=[_joint(model, data, int(j)) for j in np.flatnonzero(model.jnt_bodyid == id)],
            centre=_mean(data.geom_xpos[geoms], volumes, data.xipos[id]),
            mass=float(model.body_mass[bodies].sum()),
            mass_centre=_mean(data.xipos[bodies], model.body_mass[bodies], data.xipos[id]),
            friction=float(model.geom_friction[geoms, 0].max(initial=0.0)),
            neurons=[q for q in (*sensors, *motors) if welds[q.body] == id],
            motors=[q for q in motors if welds[q.body] == id],
            children=[child for child in children if child.neurons or child.children],
        )

    return segment(0)


def girth(model: mujoco.MjModel, data: mujoco.MjData, robot: Segment) -> float:
    """The greater of the robot's width and height: a scale that more legs do not change."""
    own = np.isin(model.body_weldid, [segment.id for segment in robot.subtree() if segment.id])
    points = np.vstack([data.xpos[own], data.geom_xpos[own[model.geom_bodyid]]])
    thinnest = model.geom_rbound[own[model.geom_bodyid]].min(initial=model.stat.meansize)
    return float(max(np.ptp(points, axis=0)[1:].max() if len(points) else 0.0, 2 * thinnest))


def _joint(model: mujoco.MjModel, data: mujoco.MjData, id: int) -> Joint:
    kind = mujoco.mjtJoint(int(model.jnt_type[id])).name.removeprefix("mjJNT_").lower()
    return Joint(id, kind, data.xanchor[id], data.xaxis[id])


def _mean(points: Floats, weights: Floats, otherwise: Floats) -> Floats:
    mean: Floats = weights @ points / weights.sum() if weights.any() else otherwise
    return mean
