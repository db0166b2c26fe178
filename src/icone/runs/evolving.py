"""Starting and continuing a run. Only this writes its database."""

import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import Any

from filelock import FileLock, Timeout

from icone.declared import from_data, to_data
from icone.errors import IconeError
from icone.evolution import Experiment, Generation
from icone.evolution.loop import Evolution
from icone.evolution.user_code import user_classes
from icone.runs import database
from icone.runs.run import Run
from icone.runs.source import keep_copy

LOCK = "run.lock"
MAX_SEED = 2**63
_LIBRARIES = ["icone", "numpy", "numba", "mujoco"]


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Only one process evolves a run. The lock dies with its process."""
    try:
        held = FileLock(folder / LOCK).acquire(timeout=0)
    except Timeout:
        raise IconeError(f"another process is evolving {folder}") from None
    except OSError as error:
        raise IconeError(f"cannot write in {folder}: {error.strerror}") from None
    with held:
        yield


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
    _refuse_occupied(folder)
    existed = folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise IconeError(f"cannot create {folder}: {error.strerror}") from None
    with locked(folder):
        _refuse_occupied(folder)
        try:
            facts = {"name": name, "seed": seed, "start": start}
            stored = _store(folder.resolve(), experiment, facts, source)
            yield Run(folder), stored
        except Exception:
            if not (folder / database.FILE_NAME).exists() or not Run(folder).history:
                _clear(folder, keep_folder=existed)
            raise


def advance(run: Run, evolution: Evolution, on_generation: Callable[[Generation], None]) -> None:
    """Evolve until the run stops. A generation is stored while the workers make the next."""
    with database.connect(run.path) as db:
        writer = database.Writer(db, run.path.resolve(), run.origin)
        finish = None if (reason := evolution.stop_reason()) else evolution.begin()
        while finish:
            generation = finish()
            try:
                finish = None if (reason := evolution.stop_reason()) else evolution.begin()
            finally:
                writer.write(generation)
            on_generation(generation)
        database.note(db, "stopped", [evolution.at.generations, reason])


def _store(
    folder: Path, experiment: Experiment, facts: dict[str, Any], source: ModuleType | None
) -> Experiment:
    for cls in user_classes(experiment):
        cls.register_type()
    data = to_data(experiment.but(task=experiment.task.bundled(folder / "robot")), folder)
    facts = facts | {"experiment": data}
    facts["versions"] = {library: version(library) for library in _LIBRARIES}
    database.create(folder, facts | {"source": keep_copy(folder, experiment, source)})
    # Read back, so that a run starts from exactly what a resumed one would.
    stored: Experiment = from_data(Run(folder).fact("experiment"), folder)
    return stored


def _refuse_occupied(folder: Path) -> None:
    if (folder / database.FILE_NAME).exists():
        raise IconeError(f"{folder} holds a run already; resume it, or choose another folder")
    if folder.exists() and (not folder.is_dir() or any(p.name != LOCK for p in folder.iterdir())):
        raise IconeError(f"{folder} is not an empty folder; choose another")


def _clear(folder: Path, *, keep_folder: bool) -> None:
    for name in ("robot", "source"):
        shutil.rmtree(folder / name, ignore_errors=True)
    for path in (*folder.glob(f"{database.FILE_NAME}*"), folder / LOCK):
        path.unlink(missing_ok=True)
    if not keep_folder and not any(folder.iterdir()):
        folder.rmdir()
