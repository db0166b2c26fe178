"""Computing a run's generations again, from its experiment, its seed and its log."""

import json
import zlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from icone.evolution import Experiment, Generation, Strategy
from icone.evolution.loop import Evolution
from icone.evolution.workers import Workers
from icone.network import Network
from icone.runs.run import Run
from icone.runs.writer import individual_rows, outcome_of


class Mismatch(NamedTuple):
    generation: int
    individual: int | None
    what: str
    stored: Any
    recomputed: Any

    def __str__(self) -> str:
        who = "" if self.individual is None else f", individual {self.individual}"
        values = f": {self.stored!r} is stored, and {self.recomputed!r} was computed"
        return f"generation {self.generation}{who} differs in {self.what}" + (
            "" if self.what == "genome" else values
        )


def recomputed(
    run: Run, experiment: Experiment, workers: Workers, start: int, stop: int
) -> Iterator[tuple[Generation, Mismatch | None]]:
    """Each generation, and the first way in which it differs from the stored one."""
    at, origin = run.checkpoint(start)._replace(pending=()), run.origin
    evolution = Evolution(experiment, run.seed, workers, at)
    for number in range(start, stop):
        for change, scheduled, _ in run.made_changes(number, number + 1):
            if scheduled is None:
                evolution.request(change)
        generation = evolution.begin()()
        yield generation, _mismatch(run, generation, origin)


def catch_up(run: Run, evolution: Evolution, say: Callable[[str], None]) -> None:
    """A new branch may lack its strategy's state. It follows from the last one that was kept."""
    done, strategy = evolution.at.generations, type(evolution.experiment.strategy)
    start = run.select("SELECT coalesce(max(generation) + 1, 0) FROM states")[0][0]
    remembers = (strategy.ask, strategy.tell) != (Strategy.ask, Strategy.tell)
    if start == done or not remembers or run.select("SELECT 1 FROM strategy"):
        return
    say(f"Computing generations {start} to {done - 1} again, for the state of the search")
    for generation, mismatch in recomputed(run, evolution.first, evolution.workers, start, done):
        state = None if mismatch else generation.strategy_state
        evolution.at = evolution.at._replace(strategy_state=state)
        if mismatch:
            say(f"The search begins afresh from the stored individuals, since {mismatch}")
            break
    evolution.equip(evolution.experiment, again=True)


def _mismatch(run: Run, g: Generation, origin: Network) -> Mismatch | None:
    stored = run.select("SELECT * FROM individuals WHERE generation = ? ORDER BY number", g.number)
    for old, new in zip(stored, individual_rows(g, origin), strict=False):
        if _unpacked(old[-1]) != _unpacked(new[-1]):
            return Mismatch(g.number, old["number"], "genome", None, None)
        for column, was, now in zip(old.keys()[:-1], old, new, strict=False):
            if was != now:
                return Mismatch(g.number, old["number"], column, was, now)
    row = run.select("SELECT * FROM generations WHERE number = ?", g.number)[0]
    for column, was, now in zip(row.keys()[2:], row[2:], outcome_of(g), strict=False):
        if was != now and not (column == "rejections" and json.loads(was) == g.rejections):
            return Mismatch(g.number, None, column, was, now)
    return None


def _unpacked(genome: bytes) -> Any:
    return json.loads(zlib.decompress(genome))
