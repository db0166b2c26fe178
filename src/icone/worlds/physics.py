"""What lies between a robot's motor neurons and its sensor neurons."""

from typing import TYPE_CHECKING

from icone.worlds.arrays import Mask
from icone.worlds.engine import Engine
from icone.worlds.reshaping import reshape

if TYPE_CHECKING:
    from icone.worlds.task import Task
    from icone.worlds.trials import Trials


class Physics:
    """A task's world in each of the trials, on the task's engine."""

    def __init__(self, task: "Task", trials: "Trials") -> None:
        self.world = world = task.world
        self.engine = engine = _engine(task, trials.rows)
        if trials.body_values.size:
            reshape(engine, world, trials.body_values)
        self._acting = list(world.acting(engine, trials, trials.motors))
        self._sensing = list(world.sensing(engine, trials))

    def step(self, active: Mask) -> Mask | None:
        """Act for one control step. Returns the trials that broke down, if any."""
        for act in self._acting:
            act()
        return self.engine.step(active)

    def sense(self) -> None:
        for sense in self._sensing:
            sense()


def _engine(task: "Task", rows: int) -> Engine:
    # Each engine loads only when a task asks for it.
    if task.engine == "planar":
        from icone.worlds.planar import PlanarEngine

        return PlanarEngine(task.world.model(), rows, 1 / task.rate)
    from icone.worlds.mujoco_engine import MujocoEngine

    return MujocoEngine(task.world.model(), rows, 1 / task.rate)
