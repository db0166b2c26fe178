"""The task of a simulated robot."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from icone.worlds.any_task import AnyTask, BodyParameters, distinct, take_step
from icone.worlds.engine import Figure
from icone.worlds.goal import Goal
from icone.worlds.objective import Objective
from icone.worlds.streams import Stream, generators
from icone.worlds.trials import Trials
from icone.worlds.world import World


class Task(AnyTask):
    """A world, an objective, a trial length and a control rate."""

    world: World = Field(kw_only=False)
    """The robot and its surroundings."""
    objective: Objective = Field(kw_only=False)
    """What counts as doing well."""
    steps: int = 1500
    engine: Literal["mujoco", "planar"] = "mujoco"
    """What simulates the world: MuJoCo in 3D, or the faster engine for the x-z plane."""

    @property
    def sensors(self) -> tuple[str, ...]:
        """The names of the sensor neurons: the world's, then the objective's inputs."""
        physical = [sensor.name for sensor in self.world.sensor_neurons()]
        return distinct("sensor", (*physical, *self.objective.inputs))

    @property
    def motors(self) -> tuple[str, ...]:
        """The names of the motor neurons."""
        return distinct("motor", tuple(motor.name for motor in self.world.motor_neurons()))

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.objective.inputs

    @property
    def least_goals(self) -> tuple[Goal, ...]:
        return self.objective.least_goals

    @property
    def body_parameters(self) -> BodyParameters:
        return self.world.body_parameters()

    def reset(self, trials: Trials) -> None:
        from icone.worlds.physics import Physics  # Numba is slow to import

        trials.physics = physics = Physics(self, trials)
        randoms = generators(trials.seeds, Stream.WORLD)
        trials.state.update(self.world.arrange(physics.engine, randoms))
        broken = physics.engine.start()
        physics.sense()
        self.objective.reset(trials)
        if broken is not None:
            trials.fail(broken)

    def step(self, trials: Trials) -> None:
        # Before scoring, so that the metrics never see the state of a broken simulation.
        if (broken := trials.physics.step(trials.active)) is not None:
            trials.fail(broken)
        trials.physics.sense()
        take_step(self.objective, trials)

    def figure(self, trials: Trials) -> Figure:
        return trials.physics.engine

    def bundled(self, folder: Path) -> Self:
        world = self.world.bundled(folder)
        return self if world is self.world else self.but(world=world)

    def verdict(self, metrics: Mapping[str, ArrayLike]) -> str:
        columns = {name: np.asarray(values, float) for name, values in metrics.items()}
        return self.objective.verdict(columns, self.world)
