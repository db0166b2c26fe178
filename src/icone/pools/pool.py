"""A queue of jobs for slots that come and go. A job whose slot fails is done again."""

import sys
import threading
from collections import Counter, deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, Protocol

from icone.errors import IconeError
from icone.pools.parcels import Parcel


class Job(NamedTuple):
    call: bytes
    """A pickled function without arguments."""
    parcels: Sequence[Parcel]
    """The files that it reads."""
    hang_seconds: float


class Slot(Protocol):
    """Does one job at a time."""

    def submit(self, job: Job) -> Future[bytes]: ...


class SlotFailure(Exception):
    """A job got no answer."""

    attempts: int
    advice: str


class Crashed(SlotFailure):
    """The slot has a fresh process for its next job."""

    attempts = 3
    advice = "it may lack memory, or the experiment's code may crash it"


class Departed(SlotFailure):
    """The slot is gone. When a cluster shrinks, that can befall one job many times."""

    attempts = 25
    advice = "see the workers' logs, and their limits of time and memory"


class PoolLost(IconeError):
    """No job can be done any more."""


@dataclass
class _Entry:
    job: Job
    answer: Future[bytes] = field(default_factory=Future)
    failures: Counter[type] = field(default_factory=Counter)


class Pool:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: deque[_Entry] = deque()
        self._slots: dict[Slot, _Entry | None] = {}
        self._size = 0
        self._end: PoolLost | None = None

    @property
    def size(self) -> int:
        """The number of slots, or the last one while there are none. It waits for the first."""
        with self._changed:
            self._changed.wait_for(lambda: self._size or self._end)
            return self._size or 1

    def submit(self, job: Job) -> Future[bytes]:
        entry = _Entry(job)
        with self._changed:
            if self._end:
                entry.answer.set_exception(self._end)
            else:
                self._waiting.append(entry)
        self._dispatch()
        return entry.answer

    def add(self, slots: Sequence[Slot]) -> None:
        with self._changed:
            self._slots |= dict.fromkeys(slots)
            self._size = len(self._slots)
            self._changed.notify_all()
        self._dispatch()

    def remove(self, slots: Sequence[Slot]) -> None:
        """Their jobs go to others, without waiting for an answer."""
        with self._changed:
            for entry in [self._slots.pop(slot, None) for slot in slots]:
                if entry:
                    self._retry(entry, Departed("a worker left the cluster"))
            self._size = len(self._slots) or self._size
        self._dispatch()

    def end(self, reason: str = "the workers have been dismissed") -> None:
        with self._changed:
            self._end = self._end or PoolLost(reason)
            for entry in [*self._waiting, *filter(None, self._slots.values())]:
                entry.answer.set_exception(self._end)
            self._waiting.clear()
            self._slots.clear()
            self._changed.notify_all()

    def _dispatch(self) -> None:
        with self._changed:
            idle = [slot for slot, entry in self._slots.items() if entry is None]
            begun = {slot: self._waiting.popleft() for slot in idle[: len(self._waiting)]}
            self._slots.update(begun)
        for slot, entry in begun.items():
            slot.submit(entry.job).add_done_callback(partial(self._settle, slot, entry))

    def _settle(self, slot: Slot, entry: _Entry, done: Future[bytes]) -> None:
        error = done.exception()
        if isinstance(error, Departed):
            self.remove([slot])
        with self._changed:
            if self._slots.get(slot) is not entry:
                return
            self._slots[slot] = None
            if isinstance(error, SlotFailure):
                self._retry(entry, error)
            elif error:
                entry.answer.set_exception(error)
            else:
                entry.answer.set_result(done.result())
        self._dispatch()

    def _retry(self, entry: _Entry, failure: SlotFailure) -> None:
        entry.failures[type(failure)] += 1
        if entry.failures[type(failure)] < failure.attempts:
            self._waiting.appendleft(entry)
            if isinstance(failure, Crashed):
                print(f"icone: {failure}; its work is done again", file=sys.stderr)
        else:
            times = f"{failure.attempts} times over the same work"
            entry.answer.set_exception(IconeError(f"{failure}, {times}; {failure.advice}"))
