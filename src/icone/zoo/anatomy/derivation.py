"""From a robot to its first mask."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Literal, get_args

from numpy.typing import ArrayLike

from icone.errors import IconeError, listing, unknown
from icone.network import Network
from icone.worlds import GymTask, Motor, Sensor, Task
from icone.zoo.anatomy.quantities import Axis, Quantity

if TYPE_CHECKING:
    from mujoco import MjModel

Oscillators = Literal["in_phase", "antiphase"]


@dataclass(frozen=True)
class DerivedMask:
    code: str
    """Calls on a variable `net` that was made by `Network.for_task`."""
    imports: list[str]
    """The import statements that the code needs."""
    remarks: list[str]
    """What was found, and where the body is not quite symmetric. They quote the robot's names."""
    blank: Network = field(repr=False)
    """The network on which the code starts."""

    def network(self) -> Network:
        """A new network with the mask. It runs the code, so that the two cannot disagree."""
        names: dict[str, Any] = {"net": self.blank.copy()}
        exec("\n".join([*self.imports, self.code]), names)
        net: Network = names["net"]
        return net


def derive_mask(task: Task | GymTask, oscillators: Oscillators | None = None) -> DerivedMask:
    """The mask that follows from the body of a task's robot, which faces along x.

    With `oscillators`, each limb gets one: all "in_phase", or neighbours in "antiphase".
    """
    if isinstance(task, GymTask):
        return _mask_of_environment(task, oscillators)
    if not isinstance(task, Task):
        raise IconeError(f"a mask is derived from a robot, and a {type(task).__name__} has none")
    world, objective = task.world, task.objective
    sideways = (Axis((0, 1, 0), turns=False),)
    inputs = [
        Quantity(name, f"input {name}", axes=sideways * (name in objective.reversing_inputs))
        for name in objective.inputs
    ]
    sensors, motors = [*world.sensor_neurons(), *inputs], world.motor_neurons()
    mask = mask_of_model(world.model(), world.rest_positions(), sensors, motors, oscillators)
    return replace(mask, blank=Network.for_task(task))


def _mask_of_environment(task: GymTask, oscillators: Oscillators | None) -> DerivedMask:
    found = task.interface
    if not found.commands:
        raise IconeError("the environment's actions are not the controls of a MuJoCo model")
    known = {reading.name for reading in found.readings}
    if others := [name for name in task.sensors if name not in known]:
        raise IconeError(f"these are no joint's position or velocity: {listing(others, 4)}")
    return mask_of_model(
        found.model, found.model.qpos0, found.readings, found.commands, oscillators
    )


def mask_of_model(
    model: "MjModel",
    rest: ArrayLike,
    sensors: Sequence[Sensor | Quantity],
    motors: Sequence[Motor | Quantity],
    oscillators: Oscillators | None = None,
) -> DerivedMask:
    """The same for any compiled model that, with the joint positions `rest`, faces along x.

    Describe each of the task's neurons once, under its name and in the task's order:

    - an entry of `qpos` as `Reading(name, "joint_positions", joint, low, high, component)`, also
      for a free joint, whose components are x, y, z and a quaternion;
    - an entry of `qvel` or `sensordata` likewise, with "joint_velocities" or "readings";
    - an entry of `ctrl` as `Command(name, actuator, low, high)`;
    - anything else as a `Quantity`. The torque about the world's x axis on body 3 is
      `Quantity(name, "contact torque", 3, (Axis((1, 0, 0), axial=True, turns=False),))`.

    `low` and `high` are the raw values for which the neuron has -1 and 1: for no scaling, ±1.
    """
    import mujoco  # slow to import, and an experiment file needs only `pair_in_order`

    from icone.zoo.anatomy.body_plan import body_plan
    from icone.zoo.anatomy.describing import Describer
    from icone.zoo.anatomy.remarks import remarks
    from icone.zoo.anatomy.skeleton import girth, skeleton
    from icone.zoo.anatomy.writing import mask_code

    if oscillators not in (None, *get_args(Oscillators)):
        raise unknown("kind of oscillators", str(oscillators), get_args(Oscillators))
    data = mujoco.MjData(model)
    data.qpos[:] = rest
    mujoco.mj_forward(model, data)
    describe = Describer(model, data).describe
    senses, drives = list(map(describe, sensors)), list(map(describe, motors))
    world = skeleton(model, data, senses, drives)
    if not any(child.motor_count for child in world.children):
        raise IconeError("no motor moves any part of the robot, so it has no mask")
    plan = body_plan(world, girth(model, data, world))
    signals = SimpleNamespace(sensors=[q.name for q in senses], motors=[q.name for q in drives])
    blank = Network.for_task(signals)
    code = mask_code(plan, blank, oscillators)
    return DerivedMask(code, _imports(code), list(remarks(model, plan, senses + drives)), blank)


def _imports(code: str) -> list[str]:
    homes = {
        "itertools": ["pairwise"],
        "icone.constraints": ["Clone", "ConnectionSymmetry", "Mirror", "SyncTags"],
        "icone.zoo.anatomy": ["pair_in_order"],
    }
    used = {
        home: [n for n in names if re.search(rf"\b{n}\(", code)] for home, names in homes.items()
    }
    lines = [f"from {home} import {', '.join(names)}" for home, names in used.items() if names]
    return ["import icone"] * ("icone.Library" in code) + lines
