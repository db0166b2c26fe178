"""The distribution that CMA-ES adapts, as plain data. The package `cmaes` does the mathematics."""

import functools
from typing import Any, NamedTuple, Self

import numpy as np

from icone.worlds import Floats

_ATTRIBUTES = "_mean", "_sigma", "_C", "_p_sigma", "_pc", "_g"
"""Where the package keeps each field of `Gaussian`. It offers no way to restore them but pickle."""


class Gaussian(NamedTuple):
    mean: Floats
    step: float
    covariance: Floats
    """A matrix, or only its diagonal."""
    step_path: Floats
    covariance_path: Floats
    updates: int

    @classmethod
    def around(cls, mean: Floats, deviations: Floats, *, diagonal: bool) -> Self:
        covariance = deviations**2 if diagonal else np.diag(deviations**2)
        return cls(mean, 1.0, covariance, np.zeros(len(mean)), np.zeros(len(mean)), 0)

    @property
    def deviations(self) -> Floats:
        variances = self.covariance if self.covariance.ndim == 1 else self.covariance.diagonal()
        return self.step * np.sqrt(np.abs(variances))

    def knowing(self, other: "Gaussian", own: list[int], others: list[int]) -> Self:
        """A new distribution that takes over the other's spread in the coordinates they share."""
        covariance = self.covariance.copy()
        if covariance.ndim == other.covariance.ndim == 2:
            covariance[np.ix_(own, own)] = other.step**2 * other.covariance[np.ix_(others, others)]
        else:
            covariance[(own,) * covariance.ndim] = other.deviations[others] ** 2
        return self._replace(covariance=covariance)

    def sample(self, count: int, random: np.random.Generator) -> Floats:
        with _one_thread():
            optimizer = self._optimizer(count, int(random.integers(2**32)))
            return np.array([optimizer.ask() for _ in range(count)])

    def updated(self, points: Floats, fitness: Floats) -> Self:
        with _one_thread():
            optimizer = self._optimizer(len(points), 0)
            optimizer.tell(list(zip(points, -fitness, strict=True)))
        return type(self)(*(getattr(optimizer, name) for name in _ATTRIBUTES))

    def _optimizer(self, count: int, seed: int) -> Any:
        import cmaes  # It imports SciPy where that is installed, which is slow.

        kind = cmaes.SepCMA if self.covariance.ndim == 1 else cmaes.CMA
        optimizer = kind(self.mean, self.step, population_size=count, seed=seed)
        for name, value in zip(_ATTRIBUTES, self, strict=True):
            setattr(optimizer, name, value.copy() if isinstance(value, np.ndarray) else value)
        return optimizer


def _one_thread() -> Any:
    """BLAS rounds differently with each number of threads."""
    return _thread_pools().limit(limits=1, user_api="blas")


@functools.cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
