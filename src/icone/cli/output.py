"""Printing results, for people or as JSON."""

import json
import math
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

STDOUT, STDERR = 1, 2


@contextmanager
def reporting(as_json: bool) -> Iterator[Callable[[dict[str, Any], Iterable[str]], None]]:
    """Gives the call that takes a result in both forms.

    With JSON, whatever the user's code or a worker prints meanwhile goes to stderr.
    """
    if not as_json:
        yield lambda data, lines: _print(lines)
        return
    sys.stdout.flush()
    with os.fdopen(os.dup(STDOUT), "w") as stdout:
        os.dup2(STDERR, STDOUT)
        yield lambda data, lines: print(json.dumps(_strict(data), allow_nan=False), file=stdout)


def _print(lines: Iterable[str]) -> None:
    try:
        print("\n".join(lines), flush=True)
    except BrokenPipeError:  # a reader such as `head` has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), STDOUT)


def table(rows: Iterable[Sequence[object]], right: Sequence[int] = ()) -> list[str]:
    """Indented lines with aligned columns, of which those in `right` are flush right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  "
        + "  ".join(
            cell.rjust(width) if column in right else cell.ljust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    ]


def _strict(value: Any) -> Any:
    """JSON has no infinity, so what is not finite becomes null."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_strict, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value
