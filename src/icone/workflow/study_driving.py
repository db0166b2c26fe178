"""Keeping the workers busy with a study's runs."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from icone.declared import Declared
from icone.errors import IconeError
from icone.evolution.workers import Started, Workers
from icone.pools.pool import PoolLost
from icone.workflow.study_job import StudyJob, carry_out
from icone.workflow.study_shifts import start_shift

SECONDS_BETWEEN_COUNTS = 0.5


class Errand(NamedTuple):
    job: StudyJob
    workers: Workers
    """Equipped with the experiment's own `classes`. Two experiments may use one name."""
    classes: Sequence[type[Declared]]


class Driver:
    """Workers on this machine write a run's folder themselves. Others get it in shifts."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._waiting: deque[Errand] = deque()
        self._answered: SimpleQueue[tuple[Errand, Started[bool]]] = SimpleQueue()
        self._under_way = 0

    def add(self, errand: Errand) -> None:
        self._waiting.append(errand)
        if not self._workers.remote:
            self._start_next()

    def outcomes(self) -> Iterable[tuple[StudyJob, str | None]]:
        """Each job as it ends, with the reason if it has failed. One failure ends no study."""
        while self._waiting or self._under_way:
            # One more than there are workers, so that the first to finish need not wait.
            while self._waiting and self._under_way <= self._workers.count:
                self._start_next()
            with suppress(Empty):
                yield from self._settle(*self._answered.get(timeout=SECONDS_BETWEEN_COUNTS))

    def _start_next(self) -> None:
        job, workers, _ = errand = self._waiting.popleft()
        started: Started[bool]
        try:
            started = (start_shift if workers.remote else _start_whole)(workers, job)
        except IconeError as error:
            started = _failed(error)
        self._under_way += 1
        if started.answers:
            started.answers[0].add_done_callback(lambda _: self._answered.put((errand, started)))
        else:
            self._answered.put((errand, started))

    def _settle(
        self, errand: Errand, started: Started[bool]
    ) -> Iterator[tuple[StudyJob, str | None]]:
        self._under_way -= 1
        for cls in errand.classes:  # With one worker, the run is made here and now.
            cls.register_type()
        try:
            (judged,) = started()
        except PoolLost:
            raise
        except IconeError as error:
            yield errand.job, f"{errand.job.folder}: {error}"
        else:
            if judged:
                yield errand.job, None
            else:
                self._waiting.appendleft(errand)


def _start_whole(workers: Workers, job: StudyJob) -> Started[bool]:
    return workers.start(_whole, None, [job])


def _whole(_: None, job: StudyJob) -> bool:
    carry_out(job.terms, job)
    return True


def _failed(error: IconeError) -> Started[bool]:
    def fail() -> list[bool]:
        raise error

    return Started([], fail)
