"""Giving each trial the model that its body parameters describe."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from icone.errors import IconeError
from icone.worlds.arrays import Floats
from icone.worlds.engine import Engine
from icone.worlds.world import World

if TYPE_CHECKING:
    from mujoco import MjModel

# What an engine derives from the other fields when it starts.
_DERIVED = (
    *("bvh_", "geom_aabb", "geom_rbound", "body_subtreemass", "body_invweight0", "dof_invweight0"),
    *("dof_M0", "dof_length", "actuator_acc0", "actuator_length0", "tendon_length0"),
    *("tendon_invweight0", "cam_pos0", "cam_poscom0", "light_pos0", "light_poscom0"),
)


def reshape(engine: Engine, world: World, values: Floats) -> None:
    """Compile each distinct body once, and hand the engine the fields in which it differs.

    The compiler knows all that follows from a value, such as the inertia of a longer limb.
    """
    parameters, start = world.body_parameters(), world.model()
    fields = {name: getattr(start, name) for name in _fields(start)}
    bodies, body_of_row = np.unique(values, axis=0, return_inverse=True)
    for index, body in enumerate(bodies.tolist()):
        if body == [value for value, _, _ in parameters.values()]:
            continue
        model = world.shaped(dict(zip(parameters, body, strict=True)))
        rows = body_of_row == index
        for name, original in fields.items():
            field = getattr(model, name)
            if field.shape != original.shape:
                raise IconeError(f"body parameters may change numbers only, not the size of {name}")
            if field.tobytes() != original.tobytes():
                engine.vary(name)[rows] = field
        engine.joint_positions[rows] = model.qpos0


def _fields(model: "MjModel") -> Iterator[str]:
    from mujoco.batch import MODEL_FIELDS

    for name in sorted(MODEL_FIELDS):
        if not name.startswith(("opt.", "name", *_DERIVED)) and getattr(model, name).size:
            yield name
