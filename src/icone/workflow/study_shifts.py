"""A study's run on a cluster: it is lent to a worker for a shift at a time, and stored here."""

import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from icone.analysis.study.results import RESULT
from icone.evolution import Generation
from icone.evolution.workers import Started, Workers
from icone.formats.files import write_whole
from icone.pools.parcels import shelf
from icone.runs import database
from icone.runs.evolving import locked
from icone.runs.excerpts import excerpt, files_at, files_named, merge
from icone.runs.run import CHAMPION
from icone.workflow.study_job import Job, carry_out
from icone.worlds import Goal

SECONDS = 60.0
"""A shift ends with the first generation that is finished after this long."""


class _Shift(NamedTuple):
    database: bytes
    files: dict[str, Path]
    goals: Sequence[Goal]
    terms: str
    seconds: float


class _Over(KeyboardInterrupt):
    """The run counts as interrupted, not as failed."""


def start_shift(workers: Workers, job: Job) -> Started[bool]:
    """Its result tells whether the run is judged.

    The run is not locked meanwhile, since a large cluster would use up the open files.
    """
    with locked(job.folder):
        shift = _Shift(excerpt(job.folder), files_named(job.folder), job.goals, job.terms, SECONDS)
        lent = _mark(job)
    started = workers.start(_work, None, [shift])

    def take_back() -> list[bool]:
        ((grown, texts),) = started()
        with locked(job.folder):
            if _mark(job) != lent:  # Someone has resumed the run, and what they made stays.
                return [False]
            merge(job.folder, grown)
            for name, text in texts.items():
                write_whole(job.folder / name, text)
        return [RESULT in texts]

    return Started(started.answers, take_back)


def _mark(job: Job) -> tuple[int, int]:
    facts = (job.folder / database.FILE_NAME).stat()
    return facts.st_mtime_ns, facts.st_size


def _work(_: None, shift: _Shift) -> tuple[bytes, dict[str, str]]:
    with tempfile.TemporaryDirectory(dir=shelf()) as name:
        folder = Path(name)
        (folder / database.FILE_NAME).write_bytes(shift.database)
        with files_at(folder, shift.files), suppress(_Over):
            carry_out(shift.terms, Job(folder, shift.goals), _ending_after(shift.seconds))
        made = [file for file in (folder / CHAMPION, folder / RESULT) if file.exists()]
        texts = {file.name: file.read_text(encoding="utf-8") for file in made}
        return (folder / database.FILE_NAME).read_bytes(), texts


def _ending_after(seconds: float) -> Callable[[Generation], None]:
    def on_generation(_: Generation) -> None:
        if time.monotonic() - began >= seconds:
            raise _Over

    began = time.monotonic()
    return on_generation
