"""The one way to go parallel: chunks of work handed to an executor."""

import functools
import io
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any, TypeVar

from icone.declared import USER_PREFIX, Declared, declared_class
from icone.errors import IconeError
from icone.evolution.user_code import defining_modules, import_root, local_modules

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")
PARENT_CHECK_SECONDS = 0.1
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Workers:
    """Runs work on an executor, or without one in this process."""

    def __init__(
        self, count: int = 1, executor: Executor | None = None, classes: Sequence[type] = ()
    ) -> None:
        self.count = count
        self._executor = executor
        self._classes = _by_value(classes) if executor and classes else b""

    def start(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Sequence[Item]
    ) -> Callable[[], list[Result]]:
        """Begin `function(shared, item)` for each item. Call what is returned for the results."""
        if self._executor is None:
            return lambda: [function(shared, item) for item in items]
        common = self._classes, _pack((function, shared))
        futures = [self._executor.submit(_serve, *common, _pack(item)) for item in items]
        return lambda: [pickle.loads(future.result()) for future in futures]


def shares(items: Sequence[Item], count: int) -> list[Sequence[Item]]:
    """At most `count` consecutive parts of nearly equal size, none of them empty."""
    count = min(count, len(items))
    return [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]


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


def _serve(classes: bytes, shared: bytes, item: bytes) -> bytes:
    function, unpacked = _unpack_shared(classes, shared)
    return _pack(function(unpacked, pickle.loads(item)))


@functools.lru_cache(maxsize=8)
def _unpack_shared(classes: bytes, shared: bytes) -> Any:
    _define(classes)
    return pickle.loads(shared)


@functools.lru_cache(maxsize=1)
def _define(classes: bytes) -> None:
    for cls in pickle.loads(classes) if classes else ():
        cls.register_type()


def _by_value(classes: Sequence[type]) -> bytes:
    """The user's classes with all the local code that they use, which a worker cannot import."""
    import cloudpickle

    roots = filter(None, map(import_root, defining_modules(classes)))
    modules = [module for module in local_modules(roots) if module.__name__ != "__main__"]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        packed: bytes = cloudpickle.dumps(classes)
    except (TypeError, pickle.PicklingError) as error:
        reason = f"the experiment's code cannot be sent to workers: {error}"
        raise IconeError(
            f"{reason}; create that object inside a method, or use one worker"
        ) from None
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
    return packed


def _by_name(cls: type[Declared]) -> Any:
    """The user's classes travel once, by value; after that their names are enough."""
    is_users = cls.type_name().startswith(USER_PREFIX)
    return (declared_class, (cls.type_name(),)) if is_users else cls.__qualname__


def _pack(value: object) -> bytes:
    pickler = pickle.Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {type(Declared): _by_name}
    pickler.dump(value)
    return buffer.getvalue()
