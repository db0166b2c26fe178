"""A study's run on a cluster: it is lent to a worker for a shift at a time, and stored here."""

import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from icone.analysis.study.results import RESULT
from icone.errors import IconeError
from icone.evolution import Generation
from icone.evolution.workers import Started, Workers
from icone.formats.files import write_whole
from icone.pools.parcels import shelf
from icone.pools.watchdog import watched
from icone.runs import database
from icone.runs.contents import CHAMPION, CHANGE, MAILBOX, SOURCE
from icone.runs.excerpts import descriptions, excerpt, files_at, files_named, merge
from icone.runs.locking import locked
from icone.runs.messages import mail
from icone.runs.status import note_state
from icone.workflow.study_job import StudyJob, carry_out
from icone.worlds import Goal

SECONDS = 60.0
"""A shift ends with the first generation that is stored after this long."""
_PICKS_INDIVIDUALS = re.compile(r'"(favour|remove)": \[\[')
_BRINGS_CODE = re.compile(r'"code": "')


class _Shift(NamedTuple):
    database: bytes
    files: dict[str, Path]
    messages: dict[str, str]
    """The changes that wait in the run's mailbox."""
    source: Path | None
    goals: Sequence[Goal]
    terms: str
    seconds: float


class _Return(NamedTuple):
    database: bytes
    texts: dict[str, str]
    """The champion and the result, once there are any."""
    answered: list[str]
    failure: str | None


class _Over(KeyboardInterrupt):
    """Unlike an error, it makes the run take back no change."""


def start_shift(workers: Workers, job: StudyJob) -> Started[bool]:
    """Its result tells whether the run is judged.

    The run is not locked meanwhile, since a large cluster would use up the open files.
    """
    with locked(job.folder):
        shift, lent = _shift(job), _mark(job)
    started = workers.start(_work, None, [shift])

    def take_back() -> list[bool]:
        (made,) = started()
        with locked(job.folder):
            if _mark(job) != lent:  # Someone has resumed the run, and what they made stays.
                return [False]
            merge(job.folder, made.database)
            for name, text in made.texts.items():
                write_whole(job.folder / name, text)
            for name in made.answered:
                (job.folder / MAILBOX / name).unlink(missing_ok=True)
        if made.failure:
            raise IconeError(made.failure)
        return [RESULT in made.texts]

    return Started(started.answers, take_back)


def _shift(job: StudyJob) -> _Shift:
    changes = [file for file in mail(job.folder) if file.suffix == CHANGE]
    messages = {file.name: file.read_text(encoding="utf-8", errors="replace") for file in changes}
    said = "".join([*descriptions(job.folder), *messages.values()])
    part = excerpt(job.folder, everyone=bool(_PICKS_INDIVIDUALS.search(said)))
    code = job.folder / SOURCE if _BRINGS_CODE.search(said) else None
    return _Shift(part, files_named(job.folder), messages, code, job.goals, job.terms, SECONDS)


def _mark(job: StudyJob) -> tuple[int, int]:
    facts = (job.folder / database.FILE_NAME).stat()
    return facts.st_mtime_ns, facts.st_size


def _work(_: None, shift: _Shift) -> _Return:
    with _scratch_folder(shift.source) as folder:
        (folder / database.FILE_NAME).write_bytes(shift.database)
        for name, text in shift.messages.items():
            write_whole(folder / MAILBOX / name, text)
        with files_at(folder, shift.files):
            failure = _evolve(folder, shift)
        made = [file for file in (folder / CHAMPION, folder / RESULT) if file.exists()]
        return _Return(
            (folder / database.FILE_NAME).read_bytes(),
            {file.name: file.read_text(encoding="utf-8") for file in made},
            [name for name in shift.messages if not (folder / MAILBOX / name).exists()],
            failure,
        )


@contextmanager
def _scratch_folder(code: Path | None) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(dir=shelf()))
    if code:
        (folder / SOURCE).symlink_to(code)
    try:
        yield folder
    finally:
        if code:  # Modules that were imported by way of the link outlive the shift.
            (folder / database.FILE_NAME).unlink(missing_ok=True)
        else:
            shutil.rmtree(folder, ignore_errors=True)


def _evolve(folder: Path, shift: _Shift) -> str | None:
    def on_generation(_: Generation) -> None:
        if time.monotonic() - began >= shift.seconds:
            raise _Over

    began = time.monotonic()
    try:
        with watched():
            carry_out(shift.terms, StudyJob(folder, shift.goals), on_generation)
    except _Over:
        with database.connect(folder) as db:
            note_state(db, "stopped", "a shift on its study's cluster has ended")
    except IconeError as error:
        return str(error)
    return None
