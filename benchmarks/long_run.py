"""Memory and storage over 2,000 generations."""

import math
import tempfile
from pathlib import Path

import psutil

import icone
from benchmarks.table import Figure

GENERATIONS = 2000


def measure() -> list[Figure]:
    """Trials are short, since their length has no bearing on what a run keeps."""
    me, largest = psutil.Process(), []

    def note(generation):
        if generation.number % 20 == 0:
            processes = [me, *me.children(recursive=True)]
            largest.append(max(process.memory_info().rss for process in processes) / 1e6)

    settings = {"steps": 100, "stagnation": None, "generations": GENERATIONS, "population": 50}
    with tempfile.TemporaryDirectory() as folder:
        run = icone.evolve(
            "chain-enforced",
            folder,
            settings=settings | {"preset": "thesis"},
            progress=False,
            report=False,
            on_generation=note,
        )
        each = Path(folder, "run.sqlite").stat().st_size / run.summary.evaluations
    tenth = len(largest) // 10
    late, early = max(largest[-tenth:]), max(largest[tenth : 2 * tenth])
    return [
        Figure(
            "Largest process, generations 1,800 on",
            late,
            early,
            "MB",
            "200 to 400",
            "flat, under 400 MB",
        ),
        Figure("Database, per individual", each, math.nan, "bytes", "", "at most 1,000"),
    ]
