"""Reading a run. Nothing here executes the run's code, except `experiment`."""

import json
import math
import os
import sqlite3
from pathlib import Path
from typing import Any, NamedTuple

from icone.declared import from_data
from icone.errors import IconeError
from icone.evolution import Experiment, Order
from icone.evolution.changing import after_changes
from icone.evolution.generation import Champion, Checkpoint, Individual, MadeChange
from icone.evolution.strategies.pareto import distinct_rows, fronts, gains
from icone.formats import network_from_data
from icone.formats.element_data import ElementReader
from icone.network import Network
from icone.network.diff import patched
from icone.runs import database, source
from icone.runs.genome_codec import decode
from icone.runs.state_codec import decode_state

REPORT = "report.html"
CHAMPION = "champion.json"


class Summary(NamedTuple):
    generations: int
    evaluations: int
    steps: int
    seconds: float
    best_fitness: float
    """The best of `history`."""
    history: list[float]
    """The best fitness of each generation, on that generation's trials."""
    champion_fitness: float
    """On the validation trials."""
    champion_generation: int | None
    failed_trials: int
    lost_offspring: int
    seed: int
    stopped: str | None
    """Why the run ended. None if it is under way or was interrupted."""


class Run:
    """A run's folder. It may be read while another process evolves it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._folder = self.path.resolve()
        self.seed: int = self.fact("seed")
        self.name: str = self.fact("name")

    def __repr__(self) -> str:
        return f"<Run {self.path}: {self.summary.generations} generations>"

    @property
    def report(self) -> Path:
        return self.path / REPORT

    @property
    def history(self) -> list[float]:
        """The best fitness of each generation."""
        return [row["best"] for row in self._select("SELECT best FROM generations")]

    @property
    def champion(self) -> Network:
        """The network that did best on the validation trials."""
        last = self._last()
        if last is None:
            raise IconeError(f"{self.path} has no finished generation yet")
        return self.network(last["champion_generation"], last["champion_number"])

    @property
    def summary(self) -> Summary:
        rows = self.generations()
        history, last = [row["best"] for row in rows], rows[-1] if rows else {}
        evaluations, steps, seconds, failed, lost = (
            sum(row[column] for row in rows)
            for column in ("individuals", "steps", "seconds", "failed_trials", "lost")
        )
        count, reason = self.fact("stopped") or (None, None)
        return Summary(
            generations=len(rows),
            evaluations=evaluations,
            steps=steps,
            seconds=seconds,
            best_fitness=max(history, default=float("-inf")),
            history=history,
            champion_fitness=last.get("champion_fitness", float("-inf")),
            champion_generation=last.get("champion_generation"),
            failed_trials=failed,
            lost_offspring=lost,
            seed=self.seed,
            stopped=reason if count == len(rows) else None,
        )

    @property
    def start_notes(self) -> list[str]:
        """For a run that started from evolved networks, what became of the best of them."""
        return list((self.fact("start") or {}).get("notes", ()))

    def generations(self) -> list[dict[str, Any]]:
        """A row of figures for each generation."""
        rows = [dict(row) for row in self._select("SELECT * FROM generations")]
        for row in rows:
            row["rejections"] = json.loads(row["rejections"])
            del row["settings"]
        return rows

    def individuals(self, generation: int = -1) -> list[dict[str, Any]]:
        """A row for each individual: its parents, fitness and size. -1 is the last generation."""
        columns = "number, parent, mate, varied, crossed, fitness, validation, neurons, synapses"
        query = (
            f"SELECT {columns}, objectives FROM individuals WHERE generation = ? ORDER BY number"
        )
        rows = self._select(query, self._generation(generation))
        return [
            {**row, **{name: json.loads(row[name] or "{}") for name in ("crossed", "objectives")}}
            for row in rows
        ]

    def settings(self, generation: int = -1) -> dict[str, Any]:
        """The value of each setting in a generation."""
        query = "SELECT data FROM generations JOIN settings ON settings = id WHERE number = ?"
        values: dict[str, Any] = json.loads(self._select(query, self._generation(generation))[0][0])
        return values

    def changes(self) -> list[dict[str, Any]]:
        """Each change that was made: its generation, description, and the individuals dropped."""
        return list(map(dict, self._select("SELECT generation, description, dropped FROM changes")))

    def network(self, generation: int, number: int) -> Network:
        return self.networks(generation, [number])[0]

    def networks(self, generation: int, numbers: list[int]) -> list[Network]:
        return [each.net for each in self._rebuild(self._generation(generation), numbers)]

    def objectives(self, generation: int = -1) -> dict[str, float]:
        """What the strategy traded off: 1 for each name that it maximised, -1 for the others."""
        query = "SELECT objectives FROM generations JOIN settings ON settings = id WHERE number = ?"
        return dict(json.loads(self._select(query, self._generation(generation))[0][0]))

    def front(self, generation: int = -1) -> list[dict[str, Any]]:
        """The rows of `individuals` that no other beats in all objectives, without twins."""
        if not (objectives := self.objectives(generation)):
            raise IconeError(f"{self.path} has no Pareto front; that takes strategy=nsga2")
        rows = [row for row in self.individuals(generation) if row["fitness"] > -math.inf]
        points = gains(objectives, [row["objectives"] for row in rows])
        distinct = distinct_rows(points)
        best = [distinct[place] for place in next(fronts(points[distinct]), [])]
        return [rows[place] for place in sorted(best, key=lambda place: -points[place, 0])]

    def experiment(self, *, run_code: bool = True) -> Experiment:
        """The experiment as the run began. Its own classes are defined by running its source."""
        return source.restore(self._folder, self.fact("source"), self.fact("experiment"), run_code)

    def current(self, experiment: Experiment) -> Experiment:
        """The experiment after the changes made so far."""
        return after_changes(experiment, self._made_changes())

    def checkpoint(self) -> Checkpoint:
        """All that is needed to go on."""
        if (last := self._last()) is None:
            return Checkpoint()
        individuals = self._rebuild(last["number"], list(range(last["individuals"])))
        figures = [
            last[f"champion_{name}"] for name in ("generation", "number", "fitness", "since")
        ]
        champion = Champion._make([*figures, self.champion])
        state = decode_state(self._select("SELECT state FROM strategy")[0][0])
        done, *spent = self._select(
            "SELECT count(*), sum(steps), sum(individuals) FROM generations"
        )[0]
        return Checkpoint(done, self._made_changes(), individuals, champion, state, *spent)

    def fact(self, key: str) -> Any:
        rows = self._select("SELECT value FROM run WHERE key = ?", key)
        return json.loads(rows[0][0]) if rows else None

    @property
    def origin(self) -> Network:
        """The first initial network, from which snapshots differ."""
        return network_from_data(self.fact("experiment")["networks"][0]["network"])

    def _made_changes(self) -> list[MadeChange]:
        rows = self._select("SELECT data, scheduled, dropped FROM changes")
        return [MadeChange(from_data(json.loads(data)), *rest) for data, *rest in rows]

    def _rebuild(self, generation: int, numbers: list[int]) -> list[Individual]:
        """Follow the lines of descent back to a snapshot, then apply their diffs."""
        lines: list[dict[int, sqlite3.Row]] = []
        query, wanted = "SELECT * FROM individuals WHERE generation = ? AND number = ?", numbers
        with database.connect(self._folder) as db:
            while wanted:
                lines.append(
                    {n: db.execute(query, (generation - len(lines), n)).fetchone() for n in wanted}
                )
                if None in lines[-1].values():
                    raise IconeError(f"generation {generation} has no individual {wanted[0]}")
                wanted = list({row["parent"] for row in lines[-1].values() if not row["snapshot"]})
        origin, reader = self.origin, ElementReader()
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

    def _last(self) -> sqlite3.Row | None:
        return next(
            iter(self._select("SELECT * FROM generations ORDER BY number DESC LIMIT 1")), None
        )

    def _generation(self, number: int) -> int:
        count = self._select("SELECT count(*) FROM generations")[0][0]
        if not -count <= number < count:
            raise IconeError(f"{self.path} has no generation {number}; it has {count}, from 0 on")
        return int(number % count)

    def _select(self, query: str, *values: Any) -> list[sqlite3.Row]:
        with database.connect(self._folder) as db:
            return db.execute(query, values).fetchall()
