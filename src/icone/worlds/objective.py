"""What counts as doing well."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from icone.declared import Declared
from icone.worlds.arrays import Floats
from icone.worlds.goal import Goal
from icone.worlds.trials import Trials
from icone.worlds.world import World


class Objective(Declared):
    """Scores all trials at once. Its fields are settings; what changes goes in `trials.state`."""

    inputs: ClassVar[tuple[str, ...]] = ()
    """The names of sensor neurons that the objective feeds, through `trials.input`."""
    reversing_inputs: ClassVar[tuple[str, ...]] = ()
    """Those that change sign when left and right swap. A derived mask wires them accordingly."""
    least_goals: ClassVar[tuple[Goal, ...]] = ()
    """What counts as doing the task at all. A champion that misses one forms no variant."""

    def reset(self, trials: Trials) -> None:
        """Called once, before the first step."""

    @abstractmethod
    def step(self, trials: Trials) -> None:
        """Called after each control step, to write `trials.fitness` and `trials.metrics`."""

    def verdict(self, metrics: Mapping[str, Floats], world: World) -> str:
        """A short phrase on how well several trials in `world` went, or nothing."""
        return ""
