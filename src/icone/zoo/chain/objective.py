"""The fitness of rolling: equations 8.1 and 8.2 of Rempis's thesis."""

from collections.abc import Mapping

import numpy as np
from pydantic import Field

from icone.errors import IconeError
from icone.jit import kernel
from icone.worlds import Floats, Goal, Integers, Mask, Objective, Trials, World
from icone.zoo.chain.goals import MASTERS, ROLLS
from icone.zoo.chain.robot import ClosedChain
from icone.zoo.chain.track import BACK_WALL, ZONES

_REWARD = 0.1
_LEADER, _NET_CHANGES, _PAST_CHANGES = range(3)


class PlateAfterPlate(Objective):
    """Rewards each time that the next plate becomes the foremost, even when rolling on the spot."""

    least_goals = (Goal("zone", ">=", 1),)

    delta: float = Field(default=0.5, ge=0, le=1)
    """How much rolling early counts: at 0 only the total does, at 1 its sum over all steps."""

    def reset(self, trials: Trials) -> None:
        plates = np.array([trials.body(name).index for name in _chain(trials.world).plate_names()])
        x = trials.body_positions[:, plates, 0]
        counts = np.zeros((trials.rows, 3), np.int64)
        counts[:, _LEADER] = x.argmax(axis=1)
        trials.state.update(plates=plates, counts=counts)
        trials.metrics["distance"] = x.min(axis=1)
        trials.metrics["zone"] = 0

    def step(self, trials: Trials) -> None:
        state, metrics, wall = trials.state, trials.metrics, trials.body(BACK_WALL)
        _score(
            trials.body_positions,
            state["plates"],
            wall.contact_force,
            state["zone_ends"],
            self.delta,
            trials.active,
            state["counts"],
            trials.fitness,
            metrics["distance"],
            metrics["zone"],
            trials.stopping,
        )

    def verdict(self, metrics: Mapping[str, Floats], world: World) -> str:
        if _chain(world).track.hurdles:
            goal, bar, failure = MASTERS, f"zone {MASTERS.bar:g}", "does not master the track"
        else:
            goal, bar, failure = ROLLS, f"{ROLLS.bar:g} m", "does not roll"
        values = metrics[goal.metric]
        share = f"{goal.passes(values).sum()} of {len(values)} trials pass {bar}"
        if goal.met(values):
            return f"{goal.name}: {share}"
        return f"{failure}: {share}, median distance {np.median(metrics['distance']):.1f} m"


def _chain(world: World) -> ClosedChain:
    if not isinstance(world, ClosedChain):
        raise IconeError(f"PlateAfterPlate scores a ClosedChain, not a {type(world).__name__}")
    return world


@kernel(_nrt=False)
def _score(
    positions: Floats,
    plates: Integers,
    wall_force: Floats,
    zone_ends: Floats,
    delta: float,
    active: Mask,
    counts: Integers,
    fitness: Floats,
    distance: Floats,
    zone: Floats,
    stopping: Mask,
) -> None:
    for row in range(len(active)):
        if not active[row]:
            continue
        leader, front, back = 0, -np.inf, np.inf
        for plate in range(len(plates)):
            x = positions[row, plates[plate], 0]
            back = min(back, x)
            if x > front:
                leader, front = plate, x

        counts[row, _PAST_CHANGES] += counts[row, _NET_CHANGES]
        if leader != counts[row, _LEADER]:
            # On a ring, "higher" means ahead by the shorter way round.
            ahead = (leader - counts[row, _LEADER]) % len(plates)
            counts[row, _NET_CHANGES] += np.sign(len(plates) - 2 * ahead)
            counts[row, _LEADER] = leader
        now, past = counts[row, _NET_CHANGES], counts[row, _PAST_CHANGES]
        fitness[row] = _REWARD * ((1 - delta) * now + delta * past)

        distance[row] = max(distance[row], back)
        while zone[row] < ZONES and distance[row] >= zone_ends[row, int(zone[row])]:
            zone[row] += 1
        stopping[row] |= wall_force[row, 0] != 0
