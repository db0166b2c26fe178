"""The one way to go parallel: chunks of work handed to an executor."""

import functools
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any, TypeVar

from icone.errors import IconeError
from icone.evolution.collector import seldom_collecting
from icone.evolution.packing import pack, pack_classes

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")
PARENT_CHECK_SECONDS = 0.1
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
ClusterAddress = Any
"""A Dask scheduler's address, or a `distributed.Client`."""


class Workers:
    """Runs work on an executor, or without one in this process."""

    def __init__(
        self, count: int = 1, executor: Executor | None = None, classes: Sequence[type] = ()
    ) -> None:
        self.count = count
        self._executor = executor
        self.use(classes)

    def use(self, classes: Sequence[type]) -> None:
        """Work that starts from now on is done with these classes of the user's."""
        self._classes = pack_classes(classes) if self._executor and classes else b""

    def start(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Sequence[Item]
    ) -> Callable[[], list[Result]]:
        """Begin `function(shared, item)` for each item. Call what is returned for the results."""
        if self._executor is None:
            return lambda: [seldom_collecting()(function)(shared, item) for item in items]
        common = self._classes, pack((function, shared))
        futures = [self._executor.submit(_serve, *common, pack(item)) for item in items]
        return lambda: [pickle.loads(future.result()) for future in futures]


def shares(items: Sequence[Item], count: int) -> list[Sequence[Item]]:
    """At most `count` consecutive parts of nearly equal size, none of them empty."""
    count = min(count, len(items))
    return [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]


@contextmanager
def open_workers(
    count: int | None, cluster: ClusterAddress | None, classes: Sequence[type]
) -> Iterator[Workers]:
    """The workers of a cluster, or else `count` processes on this machine."""
    if cluster is not None:
        raise IconeError("clusters are not supported yet")
    with local_workers(count, classes) as workers:
        yield workers


@contextmanager
def local_workers(count: int | None, classes: Sequence[type]) -> Iterator[Workers]:
    """Worker processes that end with this block, or with this process. None is one per core."""
    if count is not None and count < 1:
        raise IconeError(f"workers cannot be {count}: it should be at least 1")
    if count == 1:
        yield Workers()
        return
    import loky

    count = count or loky.cpu_count()
    with _interrupts_held():
        executor = loky.ProcessPoolExecutor(
            count, initializer=_begin, initargs=(os.getpid(),), env=_ONE_THREAD
        )
        executor.submit(int)  # Starts the processes.
    try:
        yield Workers(count, executor, classes)
    except loky.BrokenProcessPool:
        raise IconeError("a worker process died, perhaps for want of memory") from None
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Processes started here inherit a deaf ear for Ctrl-C, which is the parent's to handle."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    from loky.backend import resource_tracker as loky_tracker

    # Starting a tracker unblocks signals, so they must be running already.
    resource_tracker.ensure_running()
    loky_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(parent: int) -> None:
    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(PARENT_CHECK_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@seldom_collecting()
def _serve(classes: bytes, shared: bytes, item: bytes) -> bytes:
    function, unpacked = _unpack_shared(classes, shared)
    return pack(function(unpacked, pickle.loads(item)))


@functools.lru_cache(maxsize=8)
def _unpack_shared(classes: bytes, shared: bytes) -> Any:
    _define(classes)
    return pickle.loads(shared)


@functools.lru_cache(maxsize=1)
def _define(classes: bytes) -> None:
    for cls in pickle.loads(classes) if classes else ():
        cls.register_type()
