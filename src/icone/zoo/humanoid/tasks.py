"""The tasks of marching on the spot and of walking."""

from pydantic import Field

from icone.worlds import Goal, Objective, Task
from icone.zoo.humanoid.arena import Arena
from icone.zoo.humanoid.objective import MARCHES, WALKS, Marching, Walking
from icone.zoo.humanoid.robot import ASeries

POSE: dict[str, float] = {
    "ShoulderYaw": 90,
    "ShoulderPitch": 65,
    "Waist": 10,
    "HipYaw": -11,
    "Knee": -30,
    "AnkleYaw": 19,
}
"""Arms down and knees bent, with the centre of mass above the middle of the feet."""


class March(Task):
    """The A-Series steps from one foot to the other between four barriers."""

    world: ASeries = Field(
        default=ASeries(pose=POSE, arena=Arena(behind=0.3, ahead=0.3, beside=0.3)), kw_only=False
    )
    """The robot and its arena."""
    objective: Objective = Field(default=Marching(), kw_only=False)
    """What counts as doing well."""
    steps: int = Field(default=3000, ge=1)
    """Control steps in a trial."""

    @property
    def goals(self) -> tuple[Goal, ...]:
        if isinstance(self.objective, Walking):
            return (WALKS,)
        return (MARCHES,) if isinstance(self.objective, Marching) else ()


class WalkAhead(March):
    """The A-Series walks along a lane, whose first 1.8 m have obstacles."""

    world: ASeries = Field(
        default=ASeries(pose=POSE, arena=Arena(behind=0.3, beside=1.0, obstacles=12)), kw_only=False
    )
    """The robot and its arena."""
    objective: Objective = Field(default=Walking(), kw_only=False)
    """What counts as doing well."""
