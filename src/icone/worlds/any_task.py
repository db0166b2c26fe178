"""What every kind of task offers to networks, rollouts and reports."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from numpy.typing import ArrayLike
from pydantic import Field

from icone.declared import Declared
from icone.errors import IconeError, listing, unknown
from icone.worlds.goal import Goal

if TYPE_CHECKING:
    from icone.worlds.engine import Figure
    from icone.worlds.trials import Trials

BodyParameters = Mapping[str, tuple[float, float, float]]
"""The start value, the least and the greatest of each parameter, by name."""
_Part = TypeVar("_Part", bound=Declared)


class AnyTask(Declared):
    """What a controller is evolved for: a `Task`, `GymTask`, `SignalTask` or `ExternalTask`."""

    steps: int = Field(default=100, ge=1)
    """Control steps in a trial."""
    rate: float = Field(default=100.0, gt=0)
    """Control steps per second."""
    models: tuple[dict[str, Any], ...] = ()
    """Model rotation: values, by paths such as `world.push`, that the trials take in turn."""

    @property
    @abstractmethod
    def sensors(self) -> Sequence[str]:
        """The names of the sensor neurons."""

    @property
    @abstractmethod
    def motors(self) -> Sequence[str]:
        """The names of the motor neurons."""

    @property
    def inputs(self) -> Sequence[str]:
        """The last of the sensors: those that `reset` and `step` write themselves."""
        return self.sensors

    @property
    def body_parameters(self) -> BodyParameters:
        """What evolves along with the network, each as the bias of a neuron of that name."""
        return {}

    @property
    def capacity(self) -> int | None:
        """The most trials that can run side by side, if there is a limit. More run in turns."""
        return None

    @property
    def goals(self) -> Sequence[Goal]:
        """What a study counts as success, unless it is told otherwise."""
        return ()

    @property
    def least_goals(self) -> Sequence[Goal]:
        """What counts as doing the task at all. A champion that misses one forms no variant."""
        return ()

    def model_tasks(self) -> list[Self]:
        """The task as each of its `models` makes it."""
        plain = self.but(models=())
        tasks = [_with_paths(plain, model) for model in self.models]
        for task, model in zip(tasks, self.models, strict=True):
            if _frame(task) != _frame(plain):
                shared = "their neurons, steps and rate, and have no models of their own"
                raise IconeError(f"a model cannot set {listing(model)}: all share {shared}")
        return tasks

    def reset(self, trials: "Trials") -> None:
        """Called once, before the first step."""

    @abstractmethod
    def step(self, trials: "Trials") -> None:
        """Called after each step of the controllers: read the motors, score, write the sensors."""

    def figure(self, trials: "Trials") -> "Figure | None":
        """The bodies that an animation shows, if there are any."""
        return None

    def bundled(self, folder: Path) -> Self:
        """The same task, reading copies of its files that this call puts into `folder`."""
        return self

    def verdict(self, metrics: Mapping[str, ArrayLike]) -> str:
        """A short phrase on how well several trials went, or "" if there is none."""
        return ""


def take_step(owner: Any, trials: "Trials") -> None:
    """Call the `step` of a task or an objective."""
    if owner.step(trials) is not None:
        raise IconeError(
            f"{type(owner).__name__}.step returns a value, which would count for nothing; "
            "write it into trials.fitness"
        )


def _with_paths(owner: _Part, values: Mapping[str, Any]) -> _Part:
    changes = {path: value for path, value in values.items() if "." not in path}
    parts = {name: part for name, part in owner if isinstance(part, Declared)}
    below: dict[str, dict[str, Any]] = {}
    for name, dot, rest in (path.partition(".") for path in values):
        if dot and name not in parts:
            raise unknown(f"part of {type(owner).__name__}", name, parts)
        if dot:
            below.setdefault(name, {})[rest] = values[f"{name}.{rest}"]
    return owner.but(**changes, **{n: _with_paths(parts[n], inner) for n, inner in below.items()})


def _frame(task: AnyTask) -> object:
    return task.sensors, task.motors, task.body_parameters, task.steps, task.rate, task.models


def check_neurons(task: AnyTask) -> None:
    """For a task whose names and body parameters are listed by its user."""
    distinct("neuron", [*task.sensors, *task.motors, *task.body_parameters])
    for name, (start, low, high) in task.body_parameters.items():
        if not low <= start <= high or low == high:
            raise IconeError(
                f"the body parameter {name} cannot be {start, low, high}; "
                "give (start, low, high), with the start inside a range"
            )


def distinct(what: str, names: Sequence[str]) -> tuple[str, ...]:
    """The names as a tuple, provided that none is repeated."""
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise IconeError(f"each {what} needs a name of its own; repeated: {listing(repeated)}")
    return tuple(names)
