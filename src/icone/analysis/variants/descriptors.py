"""The traits of behaviour by which champions are compared, and the differences that count.

A resolution is a difference that anyone would see in two animations side by side. It is far above
the scatter between trials of one controller, and is not fitted to any set of champions.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from icone.analysis.variants import motion
from icone.errors import IconeError
from icone.worlds import Recording


@dataclass(frozen=True)
class Descriptor:
    """A number that describes a trial. A champion's value is the median over its trials."""

    measure: Callable[[Recording, int], float]
    """Takes the recording and the number of a trial. NaN means that it does not apply."""
    resolution: float
    """Champions that differ by more than this are in different classes."""
    ratio: bool = False
    """Whether the resolution is a factor between positive values, and not a difference."""
    unit: str = ""

    def __post_init__(self) -> None:
        if not callable(self.measure):
            raise IconeError("a Descriptor takes a function of a recording and a trial first")
        if not self.resolution > (least := int(self.ratio)):
            raise IconeError(f"resolution cannot be {self.resolution}: it should be above {least}")

    def scaled(self, value: float) -> float:
        """The value in resolutions."""
        if self.ratio:
            return math.log(max(value, 1e-300), self.resolution)
        return value / self.resolution


DESCRIPTORS: Mapping[str, Descriptor] = {
    "roundness": Descriptor(motion.roundness, 0.25),
    "ruggedness": Descriptor(motion.ruggedness, 0.1),
    "rhythm": Descriptor(motion.rhythm, 2, ratio=True, unit="Hz"),
    "speed": Descriptor(motion.speed, 2, ratio=True, unit="sizes/s"),
    "surge": Descriptor(motion.surge, 0.5),
    "swing": Descriptor(motion.swing, 0.25),
}
NEEDED = 0.5
"""A controller needs what makes this share of its gain. It is also the resolution of a use."""
