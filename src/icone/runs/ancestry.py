"""Who descends from whom, and where an individual's modules come from."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from icone.errors import IconeError
from icone.evolution.change import Who
from icone.runs import database

if TYPE_CHECKING:
    from icone.runs.run import Run

_COLUMNS = "generation, number, parent, mate, varied, crossed, fitness, neurons, synapses"


class ModuleOrigin(NamedTuple):
    module: int
    name: str
    how: Literal["initial", "inserted", "crossover", "mutation"]
    generation: int
    """With `number`, the ancestor that first had it."""
    number: int
    donor: Who | None
    """The mate from which crossover took it."""


def parents(run: "Run", generation: int, number: int) -> tuple[Who | None, Who | None]:
    """The first parent and the mate. An initial or inserted network is no individual."""
    row = ancestry(run, generation, number, 1)[0]
    return row["parent"], row["mate"]


def ancestry(run: "Run", generation: int, number: int, limit: int | None = 200) -> list[Any]:
    """A row for the individual, for its first parent, and so on.

    `origin` says how a line began or went on: from an initial, inserted or favoured network.
    """
    who = run.generation(generation), number
    with database.connect(run.folder) as db:
        return list(islice(_line(db, who), limit))


def offspring(run: "Run", generation: int) -> dict[int, int]:
    """Of how many in the next generation each individual is a parent."""
    query = "SELECT parent, mate FROM individuals WHERE generation = ?"
    rows = run.select(query, run.generation(generation) + 1)
    return dict(Counter(n for row in rows for n in {*row} if n is not None and n >= 0))


def descendants(run: "Run", ancestors: Sequence[Who], among: Sequence[Who]) -> set[Who]:
    """Those that are one of the ancestors, or descend from one through first parents."""
    known, earliest = dict.fromkeys(ancestors, True), min(ancestors)[0]
    with database.connect(run.folder) as db:
        for who in among:
            path, descends = [], False
            for row in _line(db, who):
                if (step := (row["generation"], row["number"])) in known or step[0] < earliest:
                    descends = known.get(step, False)
                    break
                path.append(step)
            known |= dict.fromkeys(path, descends)
    return {who for who in among if known.get(who)}


def module_origins(run: "Run", generation: int, number: int) -> list[ModuleOrigin]:
    net, line = run.network(generation, number), ancestry(run, generation, number, None)
    origins = []
    for id, module in net.modules.items():
        places, born = {id, *net.ancestors(id)}, module.tags.get("born", -1)
        how: Any = line[-1]["origin"]
        for row in line:
            if places.intersection(row["crossed"]):
                how = "crossover"
                break
            if row["generation"] <= born:
                how = "mutation"
                break
        donor = row["mate"] if how == "crossover" else None
        origins.append(ModuleOrigin(id, module.name, how, row["generation"], row["number"], donor))
    return origins


def newcomers(db: sqlite3.Connection, generation: int) -> list[Any]:
    """What the parents -1, -2, … of a generation are: an individual, or a network's data."""
    rows = db.execute("SELECT data FROM changes WHERE generation = ? ORDER BY rowid", (generation,))
    found: list[Any] = []
    for change in (json.loads(row[0]) for row in rows.fetchall()):
        found += [*map(tuple, change.get("favour", ())), *change.get("insert", ())]
    return found


def _line(db: sqlite3.Connection, who: Who | None) -> Iterator[dict[str, Any]]:
    query = f"SELECT {_COLUMNS} FROM individuals WHERE generation = ? AND number = ?"
    while who:
        if not (found := db.execute(query, who).fetchall()):
            raise IconeError(f"generation {who[0]} has no individual {who[1]}")
        row = dict(found[0])
        parent, mate = (_named(db, who[0], row[column]) for column in ("parent", "mate"))
        origin = None if parent else "initial"
        if row["parent"] < 0:
            origin = "favoured" if parent else "inserted"
        crossed = json.loads(row["crossed"])
        yield row | {"parent": parent, "mate": mate, "crossed": crossed, "origin": origin}
        who = parent


def _named(db: sqlite3.Connection, generation: int, parent: int | None) -> Who | None:
    if parent is not None and parent < 0:
        newcomer = newcomers(db, generation)[-parent - 1]
        return newcomer if isinstance(newcomer, tuple) else None
    return (generation - 1, parent) if generation and parent is not None else None
