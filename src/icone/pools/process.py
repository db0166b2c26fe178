"""A worker process. Each has an executor to itself, so that its crash spares the others."""

import os
import re
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import loky

from icone.errors import IconeError
from icone.pools.pool import Crashed, Departed, Job, Pool
from icone.pools.serving import STUCK_STATUS, begin, serve
from icone.pools.watchdog import hang_message

_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_starting = threading.RLock()


class Process:
    """It ends with `close` or with its parent, and comes back after a crash or `idle_seconds`."""

    def __init__(self, shelf: Path | None = None, idle_seconds: float | None = None) -> None:
        self._shelf, self._idle_seconds = shelf, idle_seconds
        self._closed = False
        self._executor = self._start()

    def submit(self, job: Job) -> Future[bytes]:
        answer: Future[bytes] = Future()
        try:
            self._hand_over(job).add_done_callback(partial(_pass_on, job, answer))
        except Exception as error:
            answer.set_exception(error)
        return answer

    def close(self) -> None:
        with _starting:
            self._closed = True
        self._executor.shutdown(kill_workers=True)

    def _hand_over(self, job: Job) -> Any:
        with _starting:
            if self._closed:
                raise Departed
            try:
                return self._executor.submit(serve, job.call, job.hang_seconds)
            except loky.BrokenProcessPool:
                self._executor = self._start()
                return self._executor.submit(serve, job.call, job.hang_seconds)

    def _start(self) -> Any:
        with _starting, _interrupts_held():
            executor = loky.ProcessPoolExecutor(
                1,
                timeout=self._idle_seconds,
                initializer=begin,
                initargs=(os.getpid(), self._shelf),
                env=_ONE_THREAD,
            )
            executor.submit(int)  # Starts the process.
        return executor


@contextmanager
def local_pool(count: int) -> Iterator[Pool]:
    with ExitStack() as undo:
        pool = Pool()
        for _ in range(count):
            undo.callback((process := Process()).close)
            pool.add([process])
        undo.callback(pool.end)
        yield pool


def _pass_on(job: Job, answer: Future[bytes], done: Future[bytes]) -> None:
    error = done.exception()
    if isinstance(error, loky.BrokenProcessPool):
        # loky tells the exit code only in words, such as {SIGSEGV(-11)} or {EXIT(1)}.
        found = re.search(r"\{(\w+)\((-?\d+)\)\}", str(error))
        name, status = found.groups() if found else ("EXIT", "unknown")
        if name == "SIGVTALRM" or status == str(STUCK_STATUS):
            place = "the code that a worker has printed"
            error = IconeError(hang_message(place, job.hang_seconds))
        else:
            how = name if status.startswith("-") else f"exit status {status}"
            error = Crashed(f"a worker process died ({how})")
    if error:
        answer.set_exception(error)
    else:
        answer.set_result(done.result())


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
