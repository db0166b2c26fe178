"""The results of trials."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from icone.worlds.arrays import Floats, Integers, Mask


@dataclass(frozen=True, eq=False)
class Outcome:
    """The results of a rollout, one value per trial."""

    fitness: Floats
    """Minus infinity where the trial failed."""
    metrics: dict[str, Floats]
    steps: Integers
    """Control steps that were simulated."""
    failed: Mask
    """Whether the physics went unstable, or a motor value or the fitness was not finite."""


def joined(outcomes: Sequence[Outcome], networks: int = 1) -> Outcome:
    """As one rollout would give them. Each outcome has some of the trials of all the networks."""
    if len(outcomes) == 1:
        return outcomes[0]

    def join(columns: Iterable[NDArray[Any]]) -> NDArray[Any]:
        return np.hstack([column.reshape(networks, -1) for column in columns]).ravel()

    names = dict.fromkeys(name for outcome in outcomes for name in outcome.metrics)
    return Outcome(
        fitness=join(o.fitness for o in outcomes),
        metrics={n: join(o.metrics.get(n, o.steps * 0.0) for o in outcomes) for n in names},
        steps=join(o.steps for o in outcomes),
        failed=join(o.failed for o in outcomes),
    )
