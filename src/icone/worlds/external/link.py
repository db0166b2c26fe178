"""An open line to a simulator. After any fault it is closed, and the fault is one clear error."""

import hashlib
import os
import tempfile
import threading
import warnings
import weakref
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import NoReturn

from filelock import FileLock, Timeout

from icone.errors import IconeError
from icone.worlds.external.channels import Connection, Program
from icone.worlds.external.greeting import read_greeting
from icone.worlds.external.simulator import Simulator
from icone.worlds.external.wire import Answer, Fault, Gone, slow

SILENT_WAIT_SECONDS, POLL_SECONDS = 60, 0.01
_HOLDERS: "weakref.WeakValueDictionary[str, Link]" = weakref.WeakValueDictionary()


class Link:
    """It also closes when it is dropped, and when Python exits."""

    def __init__(self, simulator: Simulator) -> None:
        self.name = str(simulator)
        self._busy, held = threading.RLock(), ExitStack()
        self._closer = weakref.finalize(self, held.close)
        self._channel: Program | Connection | None = None
        try:
            if simulator.is_exclusive:
                held.callback(self._wait_for_turn(simulator).release)
            if simulator.command:
                self._channel = Program(simulator.command, simulator.place)
            else:
                self._channel = Connection(simulator.endpoint, simulator.start_timeout)
            held.callback(self._channel.close)
            self._wire = self._channel.wire
            self.greeting = read_greeting(self._wire.greeting(simulator.start_timeout))
        except BaseException as error:
            self.fail(error)

    @property
    def is_open(self) -> bool:
        return self._closer.alive

    def is_ready(self) -> bool:
        return self.is_open and self._wire.is_quiet()

    def exchange(self, request: memoryview, answer: Answer, seconds: float) -> None:
        with self._busy:
            if not self._closer.alive:
                raise IconeError(f"{self.name} has failed, or a later rollout has taken it over")
            try:
                self._wire.exchange(request, answer, seconds)
            except TimeoutError as error:
                word = bytes(request[:4]).decode()
                advice = slow("timeout" if word == "STEP" else "start_timeout")
                self.fail(Fault(f"{error} to {word} within {seconds:g} s: {advice}"))
            except BaseException as error:
                self.fail(error)

    def fail(self, error: BaseException) -> NoReturn:
        """Even after Ctrl-C the line is of no more use, since an answer may be under way."""
        try:
            if not isinstance(error, Fault):
                raise error
            ending = isinstance(error, Gone) and self._channel and self._channel.ending()
            raise IconeError(f"{self.name} {ending or error}") from None
        finally:
            self.close()

    def close(self) -> None:
        with self._busy:
            self._closer()

    def _wait_for_turn(self, simulator: Simulator) -> FileLock:
        """Processes take turns. Within one, waiting could never end, so the later link wins."""
        what = (simulator.command, simulator.place) if simulator.command else simulator.endpoint
        key = hashlib.sha256(repr(what).encode()).hexdigest()[:16]
        if earlier := _HOLDERS.get(key):
            earlier.close()
        stem = Path(tempfile.gettempdir(), f"icone-{os.getuid()}-{key}")
        queue, lock = (FileLock(f"{stem}.{end}", thread_local=False) for end in ("next", "lock"))
        # Whoever waits holds the first, so that a process cannot take turn after turn.
        with self._acquired(queue):
            self._acquired(lock)
        _HOLDERS[key] = self
        return lock

    def _acquired(self, lock: FileLock) -> AbstractContextManager[object]:
        try:
            return lock.acquire(SILENT_WAIT_SECONDS, poll_interval=POLL_SECONDS)
        except Timeout:
            warnings.warn(f"waiting for {self.name}, which another process uses", stacklevel=1)
            return lock.acquire(poll_interval=POLL_SECONDS)
