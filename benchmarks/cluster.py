"""Dask's workers beside local ones, and the times from which docs/cluster.md estimates scaling."""

import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import loky
import psutil

import icone
from benchmarks.table import Figure
from icone.evolution.loop import Evolution
from icone.evolution.workers import Workers, open_workers
from icone.runs import database
from icone.runs.evolving import new_run
from icone.runs.excerpts import excerpt, merge
from icone.runs.writer import Writer

CORES = loky.cpu_count()
RUNS = {
    "MuJoCo": {"preset": "thesis", "engine": "mujoco", "generations": 6},
    "MuJoCo, short trials": {
        "preset": "thesis",
        "engine": "mujoco",
        "steps": 500,
        "generations": 10,
    },
    "planar": {"generations": 16},
}
WARM_UP = 2
"""Generations that are not timed, since workers load their libraries in them."""


class Timed:
    """Workers that add up how long each kind of work takes."""

    def __init__(self, workers: Workers) -> None:
        self.count, self._start, self.seconds = workers.count, workers.start, Counter()

    def start(self, function, shared, items):
        started, began = self._start(function, shared, items), time.perf_counter()
        results = started()
        part = "offspring" if function.__name__ == "breed" else "validation"
        self.seconds[part] += time.perf_counter() - began
        return lambda: results


def measure() -> list[Figure]:
    with ExitStack() as undo:
        folder = Path(undo.enter_context(tempfile.TemporaryDirectory()))
        file, dask = undo.enter_context(_cluster(folder))
        far, near = (undo.enter_context(open_workers(None, at, ())) for at in (file, None))
        figures = [f for run in RUNS for f in _compare(folder / run, Timed(far), Timed(near), dask)]
        return figures + list(_empty_chunks(far))


@contextmanager
def _cluster(folder: Path) -> Iterator[tuple[Path, list[psutil.Process]]]:
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    shared += ["--scheduler-file", file := folder / "scheduler.json"]
    with ExitStack() as undo:
        started = []
        for role, *own in ("scheduler", "--port", "0"), ("worker", "--nthreads", str(CORES)):
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *shared, *own]
            started.append(undo.enter_context(psutil.Popen(command, stderr=subprocess.DEVNULL)))
            undo.callback(started[-1].terminate)
        while not file.exists():
            time.sleep(0.1)
        yield file, started


@contextmanager
def _suspended(parents: list[psutil.Process]) -> Iterator[None]:
    with ExitStack() as undo:
        for process in [*parents, *(c for p in parents for c in p.children(recursive=True))]:
            process.suspend()
            undo.callback(process.resume)
        yield


def _compare(folder: Path, far: Timed, near: Timed, dask: list[psutil.Process]) -> Iterator[Figure]:
    """The two take turns at the same generations. Dask sleeps while the local workers work."""
    experiment = icone.load_experiment("chain-enforced", RUNS[name := folder.name])
    remote, local = Evolution(experiment, 0, far), Evolution(experiment, 0, near)
    with new_run(folder, experiment, 0, name, None) as (run, _), database.connect(folder) as db:
        writer = Writer(db, folder, run.origin)
        for number in range(experiment.generations):
            if number == WARM_UP:
                far.seconds, near.seconds = Counter(), Counter()
            _time(remote, far)
            with _suspended(dask):
                writer.write(_time(local, near))
    assert remote.at.champion.fitness == local.at.champion.fitness
    for part in far.seconds:
        ours, peer = (w.seconds[part] / (experiment.generations - WARM_UP) for w in (far, near))
        goal = "1.1" * ((name, part) == ("MuJoCo", "a generation"))
        yield Figure(f"On Dask, {name}: {part}", ours, peer, "s", "local workers", goal)
    began = time.perf_counter()
    merge(folder, excerpt(folder))
    yield _alone(f"Lending a run and taking it back, {name}", time.perf_counter() - began)


def _time(evolution: Evolution, workers: Timed) -> icone.evolution.Generation:
    began = time.process_time()
    generation = evolution.begin()()
    workers.seconds["a generation"] += generation.seconds
    workers.seconds["the client's CPU time"] += time.process_time() - began
    return generation


def _empty_chunks(workers: Workers, count: int = 50) -> Iterator[Figure]:
    trips, began = [], time.process_time()
    for _ in range(count):
        sent = time.perf_counter()
        workers.start(max, 0, [0])()
        trips.append(time.perf_counter() - sent)
    yield _alone("The client's CPU time for an empty chunk", (time.process_time() - began) / count)
    yield _alone("An empty chunk, there and back", statistics.median(trips))


def _alone(work: str, seconds: float) -> Figure:
    return Figure(work, seconds, math.nan, "s", "")
