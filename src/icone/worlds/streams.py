"""The random streams that a trial's seed gives."""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum

import numpy as np

from icone.worlds.arrays import Floats

_BLOCK = 256


class Stream(IntEnum):
    """Each user has its own stream, so that changing the objective leaves the track as it was."""

    WORLD = 0
    OBJECTIVE = 1
    UNIFORM = 2
    NORMAL = 3
    SENSOR_NOISE = 4
    MOTOR_NOISE = 5
    PUSHES = 6


def generators(
    seeds: Sequence[np.random.SeedSequence], stream: Stream
) -> list[np.random.Generator]:
    """One generator per seed. `spawn` would change the seeds, which trials may share."""
    children = (
        np.random.SeedSequence(seed.entropy, spawn_key=(*seed.spawn_key, stream)) for seed in seeds
    )
    return [np.random.default_rng(child) for child in children]


def numbers(
    seeds: Sequence[np.random.SeedSequence],
    stream: Stream,
    sample: Callable[[np.random.Generator, int], Floats],
) -> Iterator[Floats]:
    """One number per seed at a time. They are drawn in blocks, to spare most loops over seeds."""
    randoms = generators(seeds, stream)
    while True:
        yield from np.stack([sample(random, _BLOCK) for random in randoms], axis=1)
