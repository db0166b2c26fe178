"""The task of rolling along the track."""

from typing import Any

from pydantic import Field

from icone.worlds import Goal, Objective, Task
from icone.zoo.chain.goals import MASTERS, PASSES_RAMPS, ROLLS
from icone.zoo.chain.objective import PlateAfterPlate
from icone.zoo.chain.robot import ClosedChain


class Rolling(Task):
    """A closed chain rolls as far along its track as it can."""

    world: ClosedChain = Field(default=ClosedChain(), kw_only=False)
    """The ring and its track."""
    objective: Objective = Field(default=PlateAfterPlate(), kw_only=False)
    """What counts as doing well."""

    def __init__(self, /, *args: Any, hurdles: bool | None = None, **fields: Any) -> None:
        """`hurdles` is short for the track's setting of that name."""
        super().__init__(*args, **fields)
        if hurdles is not None:
            fields = dict(self)
            fields["world"] = self.world.but(track=self.world.track.but(hurdles=hurdles))
            super().__init__(**fields)

    @property
    def goals(self) -> tuple[Goal, ...]:
        # Another objective need not measure distance and zones.
        return (ROLLS, PASSES_RAMPS, MASTERS) if isinstance(self.objective, PlateAfterPlate) else ()
