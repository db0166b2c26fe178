"""The fitness of marching and of walking: equations 7.1 and 7.2 of Rempis's thesis."""

from collections.abc import Mapping

import numpy as np
from pydantic import NonNegativeFloat, PositiveFloat

from icone.worlds import Floats, Goal, Objective, Trials, World
from icone.zoo.humanoid.arena import BOUNDS
from icone.zoo.humanoid.footsteps import CLEARANCE, CORNERS, GAIT_COLUMNS, METRICS, follow_feet
from icone.zoo.humanoid.parts import FEET, PELVIS

MARCHES = Goal("marched", ">=", 20, name="marches", share=0.8)
WALKS = Goal("walked", ">=", 1, name="walks", share=0.8)


class Marching(Objective):
    """Sums the height and duration of each footstep that another one follows (equation 7.1).

    A trial ends when anything touches a barrier, or anything but a foot the floor.
    """

    delta: NonNegativeFloat = 5.0
    """The reward for a metre of a footstep's height."""
    gamma: NonNegativeFloat = 1.0
    """The reward for a second of its duration."""
    min_height: PositiveFloat = CLEARANCE
    """A footstep begins when the foot that was lower is this far above the other."""

    def reset(self, trials: Trials) -> None:
        bodies = [trials.body(name).index for name in (*FEET, PELVIS, "Head")]
        trials.state.update(bodies=np.array(bodies), sums=np.zeros(trials.rows))
        trials.state["gait"] = np.zeros((trials.rows, GAIT_COLUMNS))
        trials.state["starts"] = trials.body_positions[:, bodies, 0].copy()
        trials.state["rotations"] = trials.physics.engine.body_rotations

    def step(self, trials: Trials) -> None:
        state, metrics = trials.state, trials.metrics
        follow_feet(
            trials.body_positions,
            state["rotations"],
            state["bodies"],
            state["starts"],
            CORNERS,
            trials.body(BOUNDS).contact_force,
            (self.delta, self.gamma, self.min_height, trials.time),
            trials.active,
            state["gait"],
            state["sums"],
            tuple([metrics[name] for name in METRICS]),
            trials.stopping,
        )
        trials.fitness = state["sums"]

    def verdict(self, metrics: Mapping[str, Floats], world: World) -> str:
        verdict = _verdict(MARCHES, metrics, "does not march", "make 20 footsteps")
        return f"{verdict}, median {np.median(metrics['footsteps']):.0f} footsteps"


class Walking(Marching):
    """The same sum, times the furthest that head, pelvis and feet all got (equation 7.2)."""

    sigma: PositiveFloat = 1.0
    """The weight of a metre."""
    enough: PositiveFloat | None = None
    """The distance beyond which more earns nothing, so that speed does not pay."""

    def step(self, trials: Trials) -> None:
        super().step(trials)
        trials.fitness *= self.sigma * np.minimum(trials.metrics["distance"], self.enough or np.inf)

    def verdict(self, metrics: Mapping[str, Floats], world: World) -> str:
        verdict = _verdict(WALKS, metrics, "does not walk", "cover 1 m")
        return f"{verdict}, median distance {np.median(metrics['distance']):.1f} m"


def _verdict(goal: Goal, metrics: Mapping[str, Floats], failure: str, bar: str) -> str:
    values = metrics[goal.metric]
    share = f"{goal.passes(values).sum()} of {len(values)} trials {bar} and stay upright"
    return f"{goal.name if goal.met(values) else failure}: {share}"
