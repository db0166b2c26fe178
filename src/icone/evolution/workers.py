"""The one way to go parallel: chunks of work handed to a pool of processes."""

import copy
import functools
import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Generic, Self, TypeVar

from icone.errors import IconeError
from icone.evolution.cycle_collector import seldom_collecting
from icone.evolution.packing import pack, pack_classes, unpack_classes
from icone.evolution.shipping import Packed, Shipper, enter, homeward, unstowed
from icone.pools.pool import Job, Pool
from icone.pools.serving import opened
from icone.pools.watchdog import hang_seconds, watched

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")
ClusterAddress = Any
"""A Dask scheduler's address or file, or a Dask client or cluster."""


class Workers:
    """Runs work in a pool, or without one in this process. A `shipper` sends files along."""

    def __init__(self, pool: Pool | None = None, shipper: Shipper | None = None) -> None:
        self._pool, self._shipper = pool, shipper
        self._classes, self._hang_seconds = Packed(b""), hang_seconds()

    @property
    def count(self) -> int:
        """On a cluster it changes, and waits for the first worker."""
        return self._pool.size if self._pool else 1

    @property
    def remote(self) -> bool:
        return self._shipper is not None

    def use(self, classes: Sequence[type]) -> None:
        """Work that starts from now on is done with these classes of the user's."""
        if self._pool and classes and self._shipper:
            self._classes = self._shipper.pack_classes(classes)
        else:
            self._classes = Packed(pack_classes(classes) if self._pool and classes else b"")

    def using(self, classes: Sequence[type]) -> Self:
        """The same workers, for work with other classes."""
        (other := copy.copy(self)).use(classes)
        return other

    def start(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Sequence[Item]
    ) -> "Started[Result]":
        """Begin `function(shared, item)` for each item. Call what is returned for the results."""
        if self._pool is None:
            call = watched(self._hang_seconds)(seldom_collecting()(function))
            return Started([], lambda: [call(shared, item) for item in items])
        common = self._pack((function, shared), shared=True)
        answers = [self._pool.submit(self._job(common, self._pack(item))) for item in items]
        return Started(answers, lambda: [pickle.loads(opened(each.result())) for each in answers])

    def _pack(self, value: object, *, shared: bool = False) -> Packed:
        return self._shipper.pack(value, shared=shared) if self._shipper else Packed(pack(value))

    def _job(self, shared: Packed, item: Packed) -> Job:
        classes = self._classes.data, tuple(self._classes.roots)
        call = functools.partial(_serve, classes, shared.data, item.data)
        parcels = [*self._classes.parcels, *shared.parcels, *item.parcels]
        return Job(pickle.dumps(call), parcels, self._hang_seconds)


class Started(Generic[Result]):
    def __init__(self, answers: list[Future[bytes]], results: Callable[[], list[Result]]) -> None:
        self.answers = answers
        """When these are done, the call has nothing to wait for."""
        self._results = results

    def __call__(self) -> list[Result]:
        return self._results()


def shares(items: Sequence[Item], count: int) -> list[Sequence[Item]]:
    """At most `count` consecutive parts of nearly equal size, none of them empty."""
    count = min(count, len(items))
    return [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]


@contextmanager
def open_workers(
    count: int | None, cluster: ClusterAddress | None, classes: Sequence[type]
) -> Iterator[Workers]:
    """A cluster's workers, or else `count` processes on this machine. None is one per core."""
    if count is not None and cluster is not None:
        raise IconeError("give workers or cluster, not both: all of a cluster's workers are used")
    if count is not None and count < 1:
        raise IconeError(f"workers cannot be {count}: it should be at least 1")
    if count is None and cluster is None:
        import loky  # slow to import

        count = loky.cpu_count()
    if count == 1:
        yield Workers()
        return
    with _pool(count, cluster) as pool:
        yield Workers(pool, None if cluster is None else Shipper()).using(classes)


def _pool(count: int | None, cluster: ClusterAddress | None) -> AbstractContextManager[Pool]:
    if count is not None:
        from icone.pools.process import local_pool

        return local_pool(count)
    from icone.pools.cluster import cluster_pool

    assert cluster is not None
    return cluster_pool(cluster)


@seldom_collecting()
def _serve(classes: tuple[Any, ...], shared: bytes | str, item: bytes | str) -> bytes:
    _define(*classes)
    function, unpacked = _unpack_shared(classes, shared)
    return pack(function(unpacked, pickle.loads(unstowed(item))), homeward)


@functools.lru_cache(maxsize=8)
def _unpack_shared(_classes: object, shared: bytes | str) -> Any:
    return pickle.loads(unstowed(shared))


@functools.lru_cache(maxsize=1)
def _define(classes: bytes | str, roots: Sequence[str]) -> None:
    enter(roots)
    for cls in unpack_classes(unstowed(classes)) if classes else ():
        cls.register_type()
