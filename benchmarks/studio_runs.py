"""The studio's page on runs: how soon it shows a generation, what that costs, and a large run."""

import dataclasses
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import icone
from benchmarks.table import Figure
from icone.runs import database
from icone.runs.writer import SNAPSHOT_INTERVAL, Writer

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from studio_page import chromium

QUIET: dict[str, Any] = {"progress": False, "report": False}
PAIRS = 3
INDIVIDUALS = 500_000
# The table comes last, after the charts. The time is that of the frame after its change.
NOTE_TABLES = """() => {
    window.shown = [];
    new MutationObserver((changes) => {
        for (const { target } of changes.filter(({ target }) => target.matches("table"))) {
            const number = Number(target.ariaLabel.split(" ")[1]);
            requestAnimationFrame(() => setTimeout(() => shown.push([number, Date.now() / 1000])));
        }
    }).observe(document.body, { subtree: true, attributeFilter: ["aria-label"] });
}"""


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        with _studio(folder) as url:
            figures = _watching(browser, url, folder)
        _write_large_run(folder / "large")
        with _studio(folder) as url:
            return figures + _opening(browser, url)


@contextmanager
def _studio(folder: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "icone", "studio", str(folder), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(iter(server.stdout or ())).split()[-1]
        finally:
            server.terminate()


def _page(browser: Any) -> Any:
    return browser.new_page(viewport={"width": 1366, "height": 768})


def _evolve(folder: Path, page: Any = None, url: str = "") -> tuple[list[float], list[float]]:
    """When each generation was stored, and its best fitness. The page opens in the first."""
    times = []

    def note(generation: Any) -> None:
        if page and not generation.number:
            page.goto(f"{url}#/run/{folder.name}")
            page.locator("tbody tr").first.wait_for()
            page.locator("[data-setting=population]").wait_for()
            page.evaluate(NOTE_TABLES)
        times.append(time.time())

    settings = {"preset": "thesis", "generations": 25, "stagnation": None}
    run = icone.evolve("chain-enforced", folder, settings=settings, on_generation=note, **QUIET)
    return times, run.history


def _watching(browser: Any, url: str, folder: Path) -> list[Figure]:
    """The run has a worker for each core, so the server and the browser take their time from it."""
    alone, watched, delays = [], [], []
    for pair in range(PAIRS):
        times, history = _evolve(folder / f"alone{pair}")
        alone.append(times[-1] - times[2])
        times, same = _evolve(folder / f"watched{pair}", page := _page(browser), url)
        watched.append(times[-1] - times[2])
        print(f"Seconds alone: {alone[-1]:.2f}; watched: {watched[-1]:.2f}", file=sys.stderr)
        assert same == history
        page.get_by_role("table", name=f"Generation {len(times) - 1}").wait_for()
        page.wait_for_timeout(100)
        shown = page.evaluate("shown")
        page.close()
        # A generation counts as shown once it or a later one is.
        for number, stored in list(enumerate(times))[2:]:
            delays.append(min(at for seen, at in shown if seen >= number) - stored)
    seconds = statistics.median(watched), statistics.median(alone)
    return [
        Figure("A run with the page open", *seconds, "s", "without it", "at most 1.1 ×"),
        Figure("Until a generation shows, median", statistics.median(delays), math.nan, "s", ""),
        Figure("Until a generation shows, worst", max(delays), math.nan, "s", "", "at most 0.5"),
    ]


def _write_large_run(folder: Path) -> None:
    """Evolve from one snapshot to the next, and have the writer store that over and over."""
    made: list[Any] = []
    settings = {"preset": "thesis", "population": 100, "steps": 30, "stagnation": None}
    settings |= {"trials": 1, "generations": SNAPSHOT_INTERVAL}
    run = icone.evolve(
        "chain-enforced", folder, settings=settings, workers=1, on_generation=made.append, **QUIET
    )
    with database.connect(run.folder) as db:
        db.execute("PRAGMA synchronous = OFF")
        writer, count, number = (
            Writer(db, run.folder, run.origin),
            run.summary.evaluations,
            len(made),
        )
        while count < INDIVIDUALS:
            for generation in made:
                shift = number - generation.number
                champion = generation.champion
                champion = champion._replace(generation=champion.generation + shift)
                writer.write(dataclasses.replace(generation, number=number, champion=champion))
                count, number = count + len(generation.individuals), number + 1


def _opening(browser: Any, url: str) -> list[Figure]:
    """On a fresh server, in a browser that has nothing cached."""
    page, figures = _page(browser), []
    start = time.perf_counter()
    page.goto(f"{url}#/run/large")
    page.locator("tbody tr").first.wait_for()
    for work, then in [
        ("its charts and last generation", lambda: None),
        ("also its settings", page.locator("[data-setting=population]").wait_for),
    ]:
        then()
        seconds = time.perf_counter() - start
        figures.append(
            Figure(f"{INDIVIDUALS:,} individuals: {work}", seconds, math.nan, "s", "", "at most 2")
        )
    start = time.perf_counter()
    page.locator("tbody tr").first.click()
    page.get_by_role("region", name="Ancestry").wait_for()
    seconds = time.perf_counter() - start
    return [*figures, Figure("One individual's ancestry and origins", seconds, math.nan, "s", "")]
