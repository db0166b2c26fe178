"""Reading what a document comes from: a network file, an experiment or a run."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from icone.declared import UndefinedType, UnusablePlugin
from icone.errors import IconeError
from icone.evolution import Experiment
from icone.formats import load
from icone.network import Network
from icone.network.limits import MAX_FILE_BYTES
from icone.runs import Run
from icone.runs.database import FILE_NAME as RUN_DATABASE
from icone.runs.scoring import trials_of
from icone.runs.source import ReachesOutside
from icone.studio.confinement import refuse_outside_robots
from icone.studio.live.simulation import Scored
from icone.studio.workspace import Kind, Workspace
from icone.workflow import load_experiment

BUILT_IN = "built-in:"
BARE = "bare:"
"""Before an experiment or run: its robot's neurons alone, as the start of a new mask."""
EMPTY = "new:"
_INDIVIDUAL = re.compile(r"individual:([0-9]{1,9}):([0-9]{1,9}):(.*)", re.DOTALL)


class NeedsConsent(IconeError):
    """Going on would run the user's code or replace a file, which they have not asked for."""


class Source(NamedTuple):
    kind: Kind
    net: Network
    experiment: Experiment | None = None
    stamp: str | None = None
    scored: Scored | None = None


def individual(key: str) -> tuple[str, int, int] | None:
    """The run, generation and number that a key names."""
    found = _INDIVIDUAL.fullmatch(key)
    return found and (found[3], int(found[1]), int(found[2]))


def stamp(workspace: Workspace, key: str) -> str | None:
    """Differs whenever the file or run does. None if there is none."""
    if key.startswith((BUILT_IN, EMPTY)):
        return None
    if found := individual(key):
        with suppress(IconeError):
            return open_run(workspace, found[0]).id
        return None
    path = workspace.path(key.removeprefix(BARE))
    with suppress(OSError):
        if path.is_dir():
            return str((path / RUN_DATABASE).stat().st_mtime_ns)
        if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
            return hashlib.sha256(path.read_bytes()).hexdigest()
        return str(path.stat().st_mtime_ns)
    return None


def read_source(workspace: Workspace, key: str, *, run_code: bool = False) -> Source:
    # Taken first, so that a change during the reading is noticed later.
    found = stamp(workspace, key)
    return _read(workspace, key, run_code)._replace(stamp=found)


def _read(workspace: Workspace, key: str, run_code: bool) -> Source:
    if key.startswith(EMPTY):
        return Source("network", Network())
    if found := individual(key):
        with suppress(IconeError):
            return read_scored(workspace, *found, run_code=run_code)
        return Source("run", open_run(workspace, found[0]).network(*found[1:]))
    if key.startswith(BARE):
        bare = read_experiment(workspace, key.removeprefix(BARE), run_code=run_code)
        return Source("experiment", Network.for_task(bare.task), bare)
    if key.startswith(BUILT_IN) or key.lower().endswith(".py"):
        stated = read_experiment(workspace, key, run_code=run_code)
        return Source("experiment", stated.networks[0].copy(), stated)
    if not workspace.path(key).is_dir():
        return Source("network", load(workspace.path(key)))
    experiment = None
    # The champion can be shown without the task, and even without its own classes.
    with suppress(IconeError):
        experiment = read_experiment(workspace, key, run_code=run_code)
    run = open_run(workspace, key)
    return Source("run", run.champion if run.status.generations else run.origin, experiment)


def read_experiment(workspace: Workspace, key: str, *, run_code: bool = False) -> Experiment:
    if key.startswith(BUILT_IN) and not key.lower().endswith(".py"):
        return load_experiment(key.removeprefix(BUILT_IN))
    if not key.lower().endswith(".py"):
        with restoring(workspace, key, run_code) as run:
            return run.experiment_at(run_code=run_code)
    path = workspace.path(key)
    if not run_code:
        raise holds_code(key)
    try:
        return load_experiment(path)
    except IconeError:
        raise
    except (Exception, SystemExit) as error:
        raise IconeError(f"{key} failed: {type(error).__name__}: {error}") from error


def read_scored(
    workspace: Workspace, key: str, generation: int, number: int, *, run_code: bool
) -> Source:
    """An individual, with the trials that scored it."""
    with restoring(workspace, key, run_code) as run:
        trials = trials_of(run, generation, run_code=run_code)
        experiment = run.experiment_at(generation, run_code=run_code)
    net, fitness = run.network(generation, number), run.individuals(generation)[number]["fitness"]
    experiment = experiment.model_copy(update={"task": trials.task})
    return Source("run", net, experiment, scored=Scored(trials, net, fitness))


@contextmanager
def restoring(workspace: Workspace, key: str, run_code: bool) -> Iterator[Run]:
    """A run whose task may be built, for a block that builds it."""
    refuse_outside_robots(workspace, run := open_run(workspace, key))
    try:
        yield run
    except ReachesOutside as error:
        raise NeedsConsent(f"{key}: {error}") from None
    except UndefinedType as error:
        raise error if run_code or isinstance(error, UnusablePlugin) else holds_code(key) from None


def holds_code(key: str) -> NeedsConsent:
    return NeedsConsent(f"{key} holds Python code, which must run before it can be used")


def open_run(workspace: Workspace, key: str) -> Run:
    return Run(workspace.sealed(key))
