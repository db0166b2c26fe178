"""Storing generations, and the changes that the next one is to bring."""

import json
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from icone.declared import to_data
from icone.evolution import Experiment, Generation
from icone.evolution.generation import MadeChange
from icone.evolution.settings import settings_of
from icone.network import Network
from icone.network.diff import diff
from icone.runs.database import insert
from icone.runs.figures import figures_of
from icone.runs.genome_codec import encode
from icone.runs.state_codec import encode_state

SNAPSHOT_INTERVAL = 100
"""Every so many generations, genomes are stored as diffs from the first initial network."""
GENOME_BYTES_PER_STATE_BYTE = 4
"""Earlier states of the strategy are kept for branching, as often as this ratio allows."""


class Writer:
    """Stores each generation in one transaction."""

    def __init__(self, db: sqlite3.Connection, folder: Path, origin: Network) -> None:
        self._db, self._folder, self._origin = db, folder, origin
        self._settings: tuple[Experiment, int] | None = None
        self._genome_bytes = 0

    def write(self, g: Generation) -> None:
        """Writing a generation again, after an interruption, does nothing."""
        if self._db.execute("SELECT 1 FROM generations WHERE number = ?", (g.number,)).fetchall():
            return
        rows, state = individual_rows(g, self._origin), encode_state(g.strategy_state)
        figures = figures_of(g)
        self._genome_bytes += sum(len(row[-1]) for row in rows)
        with self._db as db:
            db.execute("REPLACE INTO strategy VALUES (0, ?)", (state,))
            if self._genome_bytes >= GENOME_BYTES_PER_STATE_BYTE * len(state):
                self._genome_bytes = 0
                insert(db, "states", [(g.number, state)])
            settings = self._settings_id(g.experiment)
            insert(db, "individuals", rows)
            insert(db, "generations", [(g.number, settings, *outcome_of(g), g.seconds)])
            insert(db, "figures", [figures])
            log_changes(db, g.number, g.changes)
        self._settings = g.experiment, settings

    def _settings_id(self, experiment: Experiment) -> int:
        if self._settings and self._settings[0] is experiment:
            return self._settings[1]
        values = {key: setting.value for key, setting in settings_of(experiment).items()}
        data = json.dumps({key: to_data(value, self._folder) for key, value in values.items()})
        row = data, json.dumps(experiment.strategy.objectives)
        self._db.execute("INSERT OR IGNORE INTO settings VALUES (NULL, ?, ?)", row)
        return int(
            self._db.execute("SELECT id FROM settings WHERE data = ?", (data,)).fetchone()[0]
        )


def individual_rows(g: Generation, origin: Network) -> list[tuple[Any, ...]]:
    rows = []
    for number, individual in enumerate(g.individuals):
        net, fitness, acquired, order, crossed, change, score, objectives = individual
        snapshot = change is None or g.number % SNAPSHOT_INTERVAL == 0
        genome = encode(diff(origin, net) if snapshot or not change else change, acquired)
        facts = json.dumps(crossed), fitness, score, len(net.neurons), len(net.synapses)
        measured = json.dumps(objectives) if objectives else None
        rows.append((g.number, number, *order[:3], *facts, measured, snapshot, genome))
    return rows


def outcome_of(g: Generation) -> tuple[Any, ...]:
    """Its row in `generations`, from `individuals` to `rejections`."""
    counts = g.steps, g.failed_trials, g.lost, json.dumps(g.rejections)
    return len(g.individuals), g.best, g.mean, *g.champion[:4], *counts


def log_changes(db: sqlite3.Connection, generation: int, changes: Sequence[MadeChange]) -> None:
    """These take the place of what has been logged for the generation so far."""
    db.execute("DELETE FROM changes WHERE generation = ?", (generation,))
    rows = [
        (generation, place, dropped, change.describe(), json.dumps(to_data(change)))
        for change, place, dropped in changes
    ]
    insert(db, "changes", rows)
