"""Ending a run on SIGTERM as on Ctrl-C: at once, with every finished generation stored."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Terminated(KeyboardInterrupt):
    """The process got SIGTERM."""

    exit_status = 128 + signal.SIGTERM


@contextmanager
def terminating() -> Iterator[None]:
    """A program that handles SIGTERM itself keeps doing so."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return

    def terminate(*_: object) -> None:
        # Schedulers repeat the signal, which must not cut the tidying up short.
        signal.signal(signal.SIGTERM, lambda *_: None)
        raise Terminated

    signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
