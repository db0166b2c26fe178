"""Rebuilding individuals from their diffs, and with them the state of a run."""

import json
import sqlite3
from typing import TYPE_CHECKING

from icone.errors import IconeError
from icone.evolution import Order
from icone.evolution.generation import Champion, Checkpoint, Individual
from icone.formats.element_data import ElementReader
from icone.network.diff import patched
from icone.runs import database
from icone.runs.genome_codec import decode
from icone.runs.state_codec import decode_state

if TYPE_CHECKING:
    from icone.runs.run import Run


def checkpoint(run: "Run", done: int, *, is_latest: bool) -> Checkpoint:
    """Its strategy's state is None if the run has not kept it."""
    pending = [made.change for made in run.made_changes(done, done + 1)]
    if not done:
        return Checkpoint(pending=pending, past=run)
    last = run.select("SELECT * FROM generations WHERE number = ?", done - 1)[0]
    individuals = rebuild(run, last["number"], list(range(last["individuals"])))
    figures = [last[f"champion_{name}"] for name in ("generation", "number", "fitness", "since")]
    champion = Champion._make([*figures, run.network(*figures[:2])])
    states = run.select("SELECT state FROM states WHERE generation = ?", done - 1)
    states += run.select("SELECT state FROM strategy") if is_latest else []
    state = decode_state(states[0][0]) if states else None
    query = "SELECT sum(steps), sum(individuals) FROM generations WHERE number < ?"
    steps, evaluations = run.select(query, done)[0]
    changes = run.made_changes(0, done)
    return Checkpoint(done, changes, individuals, champion, state, steps, evaluations, pending, run)


def rebuild(run: "Run", generation: int, numbers: list[int]) -> list[Individual]:
    """Follow the lines of descent back to a snapshot, then apply their diffs."""
    lines: list[dict[int, sqlite3.Row]] = []
    query, wanted = "SELECT * FROM individuals WHERE generation = ? AND number = ?", numbers
    with database.connect(run.folder) as db:
        while wanted:
            lines.append(
                {n: db.execute(query, (generation - len(lines), n)).fetchone() for n in wanted}
            )
            if None in lines[-1].values():
                raise IconeError(f"generation {generation} has no individual {wanted[0]}")
            wanted = list({row["parent"] for row in lines[-1].values() if not row["snapshot"]})
    origin, reader = run.origin, ElementReader()
    built: dict[int, Individual] = {}
    for rows in reversed(lines):
        earlier, built = built, {}
        for number, row in rows.items():
            diff, acquired = decode(row["genome"], reader)
            net = patched(origin if row["snapshot"] else earlier[row["parent"]].net, diff)
            order = Order(row["parent"], row["mate"], bool(row["varied"]))
            objectives = json.loads(row["objectives"] or "{}")
            built[number] = Individual(
                net, row["fitness"], acquired, order, (), None, row["validation"], objectives
            )
    return [built[number] for number in numbers]
