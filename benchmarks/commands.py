"""How long each command takes, on small and large inputs, with the kernels cached."""

import math
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import icone
from benchmarks.offspring import masked_ring
from benchmarks.table import Figure

ICONE = [sys.executable, "-m", "icone"]
COMMANDS = {
    "--help": "at most 0.3 s",
    "list": "",
    "new out/mine.py": "",
    "check chain-enforced": "",
    "check 5000-neurons.json": "",
    "run chain-enforced --generations 1 --out out/run": "",
    "resume 30-generations": "",
    "show 30-generations": "",
    "score 30-generations": "",
    "export 30-generations out/net.json": "",
    "export 30-generations out/net.svg": "",
    "export 5000-neurons.json out/net.json": "",
    "export 5000-neurons.json out/net.svg": "",
}


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        icone.save(masked_ring(250), folder / "5000-neurons.json")
        _seconds("run chain-enforced --generations 30 --out 30-generations", folder)
        figures = [
            Figure(
                f"icone {line}",
                min(_seconds(line, folder) for _ in range(2)),
                math.nan,
                "s",
                "",
                goal,
            )
            for line, goal in COMMANDS.items()
        ]
        first = _first_generation(folder)
    return [
        *figures,
        Figure("icone run, to its first generation", first, math.nan, "s", "", "at most 3 s"),
    ]


def _seconds(line: str, folder: Path) -> float:
    shutil.rmtree(folder / "out", ignore_errors=True)
    began = time.perf_counter()
    subprocess.run([*ICONE, *line.split()], cwd=folder, capture_output=True, check=True)
    return time.perf_counter() - began


def _first_generation(folder: Path) -> float:
    began, command = time.perf_counter(), [*ICONE, "run", "chain-enforced", "--generations", "2"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as run:
        assert run.stderr.readline().startswith(b"1/2")
        seconds = time.perf_counter() - began
        run.communicate()
    return seconds
