"""Showing how a run is going, on stderr."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from icone.evolution import Generation

SECONDS_BETWEEN_LOG_LINES = 1.0


@contextmanager
def progress_display(
    done: int, total: int, *, shown: bool
) -> Iterator[Callable[[Generation], None]]:
    """A bar on a terminal or in a notebook; in a log, a line now and then."""
    console = Console(stderr=True, quiet=not shown, highlight=False, markup=False, soft_wrap=True)
    live = shown and console.is_terminal
    columns = (
        BarColumn(20),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}"),
    )
    failed, logged = 0, 0.0
    with Progress(*columns, console=console, disable=not live, refresh_per_second=4) as bar:
        task = bar.add_task("starting", completed=done, total=total)

        def show(generation: Generation) -> None:
            nonlocal failed, logged
            g, failed = generation, failed + generation.failed_trials
            text = f"best {g.best:.5g}  mean {g.mean:.5g}  {g.steps / g.seconds:,.0f} steps/s"
            text += f"  {failed:,} failed trials" if failed else ""
            for change, _, dropped in g.changes:
                lost = f"; {dropped} individuals dropped" if dropped else ""
                console.print(f"Generation {g.number}: {change.describe()}{lost}")
            bar.update(task, completed=g.number + 1, description=text)
            if not live and (
                time.monotonic() - logged > SECONDS_BETWEEN_LOG_LINES or g.number + 1 == total
            ):
                logged = time.monotonic()
                console.print(f"{g.number + 1}/{total}  {text}")

        yield show
