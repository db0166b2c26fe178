"""Starting and continuing a run. Only this writes its database."""

import sqlite3
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from icone.declared import to_data
from icone.errors import IconeError
from icone.evolution import Change, Experiment, Generation
from icone.evolution.cycle_collector import seldom_collecting
from icone.evolution.loop import Evolution
from icone.evolution.user_code import user_classes
from icone.runs import database
from icone.runs.contents import ROBOT
from icone.runs.folders import claimed
from icone.runs.helm import Helm
from icone.runs.replaying import catch_up
from icone.runs.run import Run
from icone.runs.signals import Terminated
from icone.runs.source import keep_copy
from icone.runs.status import note_state
from icone.runs.tracebacks import error_line
from icone.runs.writer import Writer
from icone.versions import library_versions

MAX_SEED = 2**63


@contextmanager
def new_run(
    folder: Path,
    experiment: Experiment,
    seed: int,
    name: str,
    source: ModuleType | None,
    start: Mapping[str, Any] | None = None,
) -> Iterator[tuple[Run, Experiment]]:
    """Make and lock a run's folder. An error before the first generation takes it away again."""
    if not isinstance(seed, int) or not 0 <= seed < MAX_SEED:
        raise IconeError(f"the seed cannot be {seed!r}: it should be a whole number from 0 on")
    experiment.verify()
    with claimed(folder):
        facts = {"id": uuid.uuid4().hex, "name": name, "seed": seed, "start": start}
        _store(folder.resolve(), experiment, facts, source)
        # Read back, so that a run starts from exactly what a resumed one would.
        yield Run(folder), Run(folder).stored_experiment()


def advance(
    run: Run,
    evolution: Evolution,
    on_generation: Callable[[Generation], None],
    say: Callable[[str], None] = lambda text: None,
    *,
    paused: bool = False,
    change: Change | None = None,
) -> bool:
    """Evolve until the run is finished, and return True, or until the user stops it."""
    with database.connect(run.folder, upgrade=True) as db, _noting_the_end(db):
        note_state(db, "paused" if paused else "evolving")
        catch_up(run, evolution, say)
        helm = Helm(run, db, evolution, say, paused)
        if change:
            helm.take(change)
        _evolve(evolution, helm, Writer(db, run.folder, run.origin), on_generation)
        reason = evolution.stop_reason()
        evolution.withdraw()  # What is pending is in the log, and no concern of the report.
        with db:
            if reason:
                database.put_facts(db, {"stopped": [evolution.at.generations, reason]})
            note_state(db, "finished" if reason else "stopped", reason or "it was told to")
    return reason is not None


@seldom_collecting()
def _evolve(
    evolution: Evolution, helm: Helm, writer: Writer, on_generation: Callable[[Generation], None]
) -> None:
    """A generation is stored while the workers make the next, unless a message comes between."""
    unstored: list[Generation] = []

    def store() -> None:
        if unstored:
            writer.write(unstored[0])
            on_generation(unstored.pop())

    try:
        while True:
            if helm.has_business() or evolution.stop_reason():
                store()
                helm.attend()
                if helm.stopped or evolution.stop_reason():
                    return
            try:
                finish = evolution.begin()
                store()
                unstored.append(finish())
            except Exception as error:
                if not helm.take_back(error):
                    raise
    finally:
        for generation in unstored:
            writer.write(generation)


@contextmanager
def _noting_the_end(db: sqlite3.Connection) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        with suppress(sqlite3.Error):  # The disk may be full.
            if isinstance(error, KeyboardInterrupt):
                how = "got SIGTERM" if isinstance(error, Terminated) else "was interrupted"
                note_state(db, "stopped", f"it {how}")
            else:
                note_state(db, "failed", error_line(error))
        raise


def _store(
    folder: Path, experiment: Experiment, facts: dict[str, Any], source: ModuleType | None
) -> None:
    for cls in user_classes(experiment):
        cls.register_type()
    data = to_data(experiment.but(task=experiment.task.bundled(folder / ROBOT)), folder)
    facts = facts | {"experiment": data, "versions": library_versions()}
    facts |= keep_copy(folder, experiment, source)
    with database.creating(folder) as db:
        database.put_facts(db, facts)
