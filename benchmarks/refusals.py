"""How long `icone check` takes to refuse the tests' bad files, with 1 GB of memory."""

import math
import os
import resource
import runpy
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.commands import ICONE
from benchmarks.table import Figure

BAD_FILES = Path(__file__).parents[1] / "tests" / "formats" / "bad_files.py"


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        messages = runpy.run_path(str(BAD_FILES))["write_bad_files"](Path(folder))
        seconds = sorted((_seconds(path, part), path.name) for path, part in messages.items())
    median, slowest = seconds[len(seconds) // 2], seconds[-1]
    return [
        Figure(f"Refusing {len(seconds)} bad files, {which}", cost, math.nan, "s", "", "under 1 s")
        for which, cost in (("the median", median[0]), (f"the slowest ({slowest[1]})", slowest[0]))
    ]


def _seconds(path: Path, message: str) -> float:
    began = time.perf_counter()
    done = subprocess.run(
        [*ICONE, "check", path],
        capture_output=True,
        text=True,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
    )
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    return time.perf_counter() - began
