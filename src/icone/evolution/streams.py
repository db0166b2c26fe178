"""Every random stream of a run, derived from its seed."""

from enum import IntEnum

import numpy as np


class Purpose(IntEnum):
    SELECTION = 0
    VARIATION = 1
    TRIALS = 2
    VALIDATION = 3
    SCORING = 4


def stream(
    seed: int, purpose: Purpose, generation: int = 0, number: int = 0
) -> np.random.Generator:
    return np.random.default_rng(_sequence(seed, purpose, generation, number))


def trial_seeds(
    seed: int, purpose: Purpose, count: int, generation: int = 0
) -> list[np.random.SeedSequence]:
    return [_sequence(seed, purpose, generation, trial) for trial in range(count)]


def _sequence(seed: int, purpose: Purpose, generation: int, number: int) -> np.random.SeedSequence:
    return np.random.SeedSequence(seed, spawn_key=(purpose.value, generation, number))
