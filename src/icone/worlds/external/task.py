"""The task of a simulator or robot in another process."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from icone.errors import IconeError
from icone.worlds.any_task import AnyTask, BodyParameters, check_neurons, take_step
from icone.worlds.external.simulator import Simulator
from icone.worlds.objective import Objective
from icone.worlds.trials import Trials

if TYPE_CHECKING:
    from icone.worlds.external.session import Session

MAX_MESSAGE_DOUBLES = 2**23
_SESSIONS: "WeakKeyDictionary[Trials, Session]" = WeakKeyDictionary()


class ExternalTask(AnyTask):
    """A simulator that speaks icone's protocol, scored by an objective or by itself."""

    simulator: Simulator = Field(kw_only=False)
    objective: Objective | None = Field(default=None, kw_only=False)
    """What counts as doing well. Without one, the simulator's value `fitness` does."""
    evolving: dict[str, tuple[float, float, float]] = {}
    """The simulator's parameters that evolve with the network, each with (start, low, high)."""
    steps: int = 1000

    def model_post_init(self, context: Any, /) -> None:
        if not self.motors:
            raise IconeError("the Simulator lists no motors; Simulator.ask(...) gets them from it")
        if self.objective is None and "fitness" not in self.simulator.values:
            raise IconeError(f"{self.simulator} has no value named fitness, so give an objective")
        check_neurons(self)

    @property
    def sensors(self) -> tuple[str, ...]:
        return (*self.simulator.sensors, *self.inputs)

    @property
    def motors(self) -> tuple[str, ...]:
        return self.simulator.motors

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.objective.inputs if self.objective else ()

    @property
    def body_parameters(self) -> BodyParameters:
        return self.evolving

    @property
    def capacity(self) -> int:
        if self.models:
            # Each model has a link of its own, and a simulator of its own that may take less.
            tasks = self.model_tasks()
            return min(1 if task.simulator.is_exclusive else task.capacity for task in tasks)
        widest = 1 + max(len(self.sensors) + len(self.simulator.values), len(self.motors))
        return min(self.simulator.batch, max(1, MAX_MESSAGE_DOUBLES // widest))

    def reset(self, trials: Trials) -> None:
        from icone.worlds.external.session import Session  # Numba is slow to import

        if trials.rows > self.capacity:
            raise IconeError(
                f"{self.simulator} takes {self.capacity} of the {trials.rows} trials at a time; "
                "icone.worlds.run_trials runs them in turns"
            )
        session = _SESSIONS[trials] = Session(self.simulator, trials.rows)
        columns = dict(zip(self.simulator.values, session.values, strict=True))
        trials.state.update(columns)
        if self.objective is None:
            trials.metrics.data.update({n: c for n, c in columns.items() if n != "fitness"})
        with trials.ended_on_error():
            session.start(trials, list(self.evolving))
            if self.objective is None:
                trials.fitness[:] = trials.state["fitness"]
            else:
                self.objective.reset(trials)

    def step(self, trials: Trials) -> None:
        _SESSIONS[trials].step(trials)
        if self.objective is None:
            trials.fitness[:] = trials.state["fitness"]
        else:
            take_step(self.objective, trials)

    def bundled(self, folder: Path) -> Self:
        """A program is not copied, as it may need what lies around it. Its place is noted."""
        if self.simulator.folder is not None:
            return self
        return self.but(simulator=self.simulator.but(folder=self.simulator.place))

    def verdict(self, metrics: Mapping[str, ArrayLike]) -> str:
        columns = {name: np.asarray(values, float) for name, values in metrics.items()}
        world: Any = self.simulator
        return self.objective.verdict(columns, world) if self.objective else ""
