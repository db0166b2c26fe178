"""Showing how a run is going, on stderr."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from icone.evolution import Generation

SECONDS_BETWEEN_LOG_LINES = 1.0


class Display:
    def __init__(self, bar: Progress, done: int, total: int) -> None:
        self._bar, self._task = bar, bar.add_task("starting", completed=done, total=total)
        self._failed, self._logged = 0, -math.inf

    def say(self, text: str) -> None:
        self._bar.console.print(text)

    def show(self, g: Generation) -> None:
        self._failed += g.failed_trials
        total, scores = g.experiment.generations, f"best {g.best:.5g}  mean {g.mean:.5g}"
        text = f"generation {g.number}  {scores if g.best > -math.inf else 'no finite fitness'}"
        text += f"  {g.steps / g.seconds:,.0f} steps/s"
        text += f"  {self._failed:,} failed trials" if self._failed else ""
        for change, _, dropped in g.changes:
            lost = f"; individuals dropped: {dropped}" if dropped else ""
            self.say(f"Generation {g.number}: {change.describe()}{lost}")
        self._bar.update(self._task, completed=g.number + 1, total=total, description=text)
        is_due = time.monotonic() - self._logged > SECONDS_BETWEEN_LOG_LINES
        if self._bar.disable and (is_due or g.number + 1 == total):
            self._logged = time.monotonic()
            self.say(f"{(g.number + 1) / total:4.0%}  {text}")


@contextmanager
def progress_display(done: int, total: int, *, shown: bool) -> Iterator[Display]:
    """A bar on a terminal or in a notebook; in a log, a line now and then."""
    console = Console(stderr=True, quiet=not shown, highlight=False, markup=False, soft_wrap=True)
    live = shown and console.is_terminal
    columns = BarColumn(20), TimeRemainingColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=console, disable=not live, refresh_per_second=4) as bar:
        yield Display(bar, done, total)
