"""What a closed chain's controller is judged by. Each goal must hold in half of the trials."""

from icone.worlds import Goal
from icone.zoo.chain.track import ZONES

_FLAT, _TRACK = {"hurdles": False}, {"hurdles": True}

ROLLS = Goal("distance", ">=", 3, name="rolls", set=_FLAT, lasting=True, timed=False)
PASSES_RAMPS = Goal("zone", ">=", 3, name="passes zone 3", set=_TRACK, lasting=True)
MASTERS = Goal("zone", ">=", ZONES, name="masters the track", set=_TRACK, lasting=True, timed=False)
