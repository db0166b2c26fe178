"""What counts as success."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from icone.declared import Declared
from icone.errors import IconeError
from icone.worlds.arrays import Mask

_TEXT = re.compile(r"(?:(?P<name>[^:]*):)?(?P<metric>[^<>=]+)(?P<sign>>=|<=)(?P<bar>.+)")


class Goal(Declared):
    """A metric reaches a bar in enough fresh trials. A trial that fails never does."""

    metric: str = Field(kw_only=False)
    """One of the task's metrics, or `fitness`."""
    sign: Literal[">=", "<="] = Field(kw_only=False)
    """Whether the metric is to be at least the bar, or at most."""
    bar: float = Field(kw_only=False)
    name: str = ""
    """For reports. By default, the rule itself."""
    share: float = Field(default=0.5, gt=0, le=1)
    """The least share of the trials in which it must hold."""
    set: dict[str, Any] = {}
    """Settings of the task that hold while this goal is judged, by the keys of `--set`."""
    timed: bool = True
    """Whether a study also finds the steps after which a run first met it."""
    lasting: bool = False
    """The metric never falls back within a trial, so a trial may end once it has passed."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """From `distance >= 3`, or with a name, `far: distance >= 3`."""
        if not (found := _TEXT.fullmatch(str(text))):
            raise IconeError(f"a goal is [NAME:] METRIC >= NUMBER, or with <=, not {text!r}")
        return cls(**{key: (part or "").strip() for key, part in found.groupdict().items()})  # type: ignore[arg-type]

    @property
    def rule(self) -> str:
        where = "".join(f", with {key}={json.dumps(value)}" for key, value in self.set.items())
        return f"{self.metric} {self.sign} {self.bar:g} in {self.share:.0%} of the trials{where}"

    @property
    def label(self) -> str:
        return self.name or f"{self.metric} {self.sign} {self.bar:g}"

    def needed(self, trials: int) -> int:
        return max(1, math.ceil(round(self.share * trials, 9)))

    def passes(self, values: ArrayLike) -> Mask:
        """For each value, whether it reaches the bar."""
        values = np.asarray(values, float)
        return values >= self.bar if self.sign == ">=" else values <= self.bar

    def reached(self, values: ArrayLike) -> float:
        """The best bar that these trials would meet. Not-a-number counts as the worst value."""
        sense = -1 if self.sign == ">=" else 1
        best_first = np.sort(sense * np.asarray(values, float))
        return float(sense * best_first[self.needed(len(best_first)) - 1])

    def met(self, values: ArrayLike) -> bool:
        return bool(self.passes(self.reached(values)))


Goals = Goal | str | Sequence[Goal | str]


def as_goals(given: Goals) -> list[Goal]:
    listed = [given] if isinstance(given, Goal | str) else given
    return [goal if isinstance(goal, Goal) else Goal.parse(goal) for goal in listed]
