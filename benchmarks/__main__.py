"""`python -m benchmarks [NAME...]` measures all or some benchmarks, each in a fresh process."""

import importlib
import sys
from concurrent.futures import ProcessPoolExecutor

from benchmarks.table import Figure, print_table

NAMES = [
    "network_step",
    "physics",
    "simulators",
    "offspring",
    "whole_run",
    "cluster",
    "long_run",
    "steering",
    "commands",
    "refusals",
    "dynamics",
    "studio",
    "studio_runs",
]


def main() -> None:
    figures = []
    for name in sys.argv[1:] or NAMES:
        print(f"Measuring {name}", file=sys.stderr)
        with ProcessPoolExecutor(1) as pool:
            figures += pool.submit(_measure, name).result()
    print_table(figures)


def _measure(name: str) -> list[Figure]:
    return importlib.import_module(f"benchmarks.{name}").measure()


if __name__ == "__main__":
    main()
