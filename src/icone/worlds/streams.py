"""The random streams that a trial's seed gives."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np


class Stream(IntEnum):
    """Each user has its own stream, so that changing the objective leaves the track as it was."""

    WORLD = 0
    OBJECTIVE = 1


def generators(
    seeds: Sequence[np.random.SeedSequence], stream: Stream
) -> list[np.random.Generator]:
    """One generator per seed. `spawn` would change the seeds, which trials may share."""
    children = (
        np.random.SeedSequence(seed.entropy, spawn_key=(*seed.spawn_key, stream)) for seed in seeds
    )
    return [np.random.default_rng(child) for child in children]
