"""The results of trials."""

from dataclasses import dataclass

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
