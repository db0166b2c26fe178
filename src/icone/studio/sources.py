"""Reading what a document comes from: a network file, an experiment or a run."""

import hashlib
from contextlib import suppress
from typing import NamedTuple

from icone.declared import UndefinedType, UnusablePlugin
from icone.errors import IconeError
from icone.evolution import Experiment
from icone.formats import load
from icone.network import Network
from icone.network.limits import MAX_FILE_BYTES
from icone.runs import Run
from icone.runs.database import FILE_NAME as RUN_DATABASE
from icone.runs.source import ReachesOutside
from icone.studio.confinement import refuse_outside_robots
from icone.studio.workspace import Kind, Workspace
from icone.workflow import load_experiment

BUILT_IN = "built-in:"
BARE = "bare:"
"""Before an experiment or run: its robot's neurons alone, as the start of a new mask."""
EMPTY = "new:"


class NeedsConsent(IconeError):
    """Going on would run the user's code or replace a file, which they have not asked for."""


class Source(NamedTuple):
    kind: Kind
    net: Network
    experiment: Experiment | None = None
    stamp: str | None = None


def stamp(workspace: Workspace, key: str) -> str | None:
    """Differs whenever the file or run does. None if there is none."""
    if key.startswith((BUILT_IN, EMPTY)):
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
    return Source("run", open_run(workspace, key).champion, experiment)


def read_experiment(workspace: Workspace, key: str, *, run_code: bool = False) -> Experiment:
    if key.startswith(BUILT_IN) and not key.lower().endswith(".py"):
        return load_experiment(key.removeprefix(BUILT_IN))
    consent = NeedsConsent(f"{key} holds Python code, which must run before it can be used")
    if not key.lower().endswith(".py"):
        refuse_outside_robots(workspace, run := open_run(workspace, key))
        try:
            return run.current(run.experiment(run_code=run_code))
        except ReachesOutside as error:
            raise NeedsConsent(f"{key}: {error}") from None
        except UndefinedType as error:
            raise error if run_code or isinstance(error, UnusablePlugin) else consent from None
    path = workspace.path(key)
    if not run_code:
        raise consent
    try:
        return load_experiment(path)
    except IconeError:
        raise
    except (Exception, SystemExit) as error:
        raise IconeError(f"{key} failed: {type(error).__name__}: {error}") from error


def open_run(workspace: Workspace, key: str) -> Run:
    workspace.path(workspace.path(key) / RUN_DATABASE)
    return Run(workspace.path(key))
