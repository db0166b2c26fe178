"""Reading a run. Nothing here executes the run's code, except to give its experiment."""

import hashlib
import json
import math
import os
import pkgutil
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from icone.declared import USER_PREFIX, UndefinedType, from_data
from icone.errors import IconeError
from icone.evolution import Experiment
from icone.evolution.change import Change, Who
from icone.evolution.changing import after_changes
from icone.evolution.generation import Checkpoint, MadeChange
from icone.evolution.strategies.pareto import distinct_rows, fronts, gains
from icone.formats import network_from_data
from icone.network import Network
from icone.runs import ancestry, database, source
from icone.runs.contents import REPORT
from icone.runs.curves import curves
from icone.runs.file_settings import refuse_changing
from icone.runs.restoring import checkpoint, rebuild
from icone.runs.status import Status, status

Location = str | os.PathLike[str]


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


class Fork(NamedTuple):
    parent_id: str
    generation: int
    """The last that a branch shares with its parent."""


class Run:
    """A run's folder. It may be read while another process evolves it."""

    def __init__(self, path: Location) -> None:
        self.path = Path(path)
        self.folder = self.path.resolve()
        self.seed: int = self.fact("seed")
        self.name: str = self.fact("name")
        self._loaded: set[str] = set()
        self._runs_code = False
        """Whether the code in its log may be executed. It may once the experiment's has been."""

    def __repr__(self) -> str:
        return f"<Run {self.path}: {self.summary.generations} generations>"

    def _repr_svg_(self) -> str | None:
        """A notebook shows its curves. They are drawn by a package that stands on this one."""
        draw = pkgutil.resolve_name("icone.analysis.run_summary:run_svg")
        return str(draw(self)) if self._count() else None

    @property
    def status(self) -> Status:
        return status(self.folder)

    @property
    def id(self) -> str:
        """It stays the same when the folder is moved or copied."""
        if given := self.fact("id"):
            return str(given)
        # Format 1 stored none.
        first = [tuple(row) for row in self.select("SELECT * FROM generations WHERE number = 0")]
        return hashlib.sha256(repr([self.seed, first]).encode()).hexdigest()[:32]

    @property
    def fork(self) -> Fork | None:
        """Where it branched off, if it is a branch."""
        return Fork(*found) if (found := self.fact("fork")) else None

    @property
    def report(self) -> Path:
        return self.path / REPORT

    @property
    def history(self) -> list[float]:
        """The best fitness of each generation."""
        return [row["best"] for row in self.select("SELECT best FROM generations")]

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

    def generations(self, since: int = 0) -> list[dict[str, Any]]:
        """A row of figures for each generation."""
        rows = list(map(dict, self.select("SELECT * FROM generations WHERE number >= ?", since)))
        for row in rows:
            row["rejections"] = json.loads(row["rejections"])
            del row["settings"]
        return rows

    def curves(self, since: int = 0) -> list[dict[str, Any]]:
        """Those rows with the spread of fitness, the diversity and the mean size added."""
        return curves(self.folder, self.generations(since))

    def individuals(self, generation: int = -1) -> list[dict[str, Any]]:
        """A row for each individual: its parents, fitness and size. -1 is the last generation."""
        columns = "number, parent, mate, varied, crossed, fitness, validation, neurons, synapses"
        query = (
            f"SELECT {columns}, objectives FROM individuals WHERE generation = ? ORDER BY number"
        )
        rows = self.select(query, self.generation(generation))
        return [
            {**row, **{name: json.loads(row[name] or "{}") for name in ("crossed", "objectives")}}
            for row in rows
        ]

    def settings(self, generation: int = -1) -> dict[str, Any]:
        """The value of each setting in a generation."""
        query = "SELECT data FROM generations JOIN settings ON settings = id WHERE number = ?"
        values: dict[str, Any] = json.loads(self.select(query, self.generation(generation))[0][0])
        return values

    def changes(self, since: int = 0) -> list[dict[str, Any]]:
        """The log. A change is `pending` until its generation is finished."""
        rows = self.select(
            "SELECT generation, description, json_extract(data, '$.comment') AS comment, dropped, "
            "scheduled IS NOT NULL AS scheduled, "
            "generation NOT IN (SELECT number FROM generations) AS pending "
            "FROM changes WHERE generation >= ? ORDER BY rowid",
            since,
        )
        return [
            {**row, **{key: bool(row[key]) for key in ("scheduled", "pending")}} for row in rows
        ]

    def network(self, generation: int, number: int) -> Network:
        return self.networks(generation, [number])[0]

    def networks(self, generation: int, numbers: list[int]) -> list[Network]:
        return [each.net for each in rebuild(self, self.generation(generation), numbers)]

    def descendants(self, ancestors: Sequence[Who], among: Sequence[Who]) -> set[Who]:
        return ancestry.descendants(self, ancestors, among)

    def objectives(self, generation: int = -1) -> dict[str, float]:
        """What the strategy traded off: 1 for each name that it maximised, -1 for the others."""
        query = "SELECT objectives FROM generations JOIN settings ON settings = id WHERE number = ?"
        return dict(json.loads(self.select(query, self.generation(generation))[0][0]))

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
        kept, data = self.fact("source"), self.fact("experiment")
        if run_code:
            source.define_classes(self.folder, kept, data)
            return self.stored_experiment()
        self._runs_code = False
        if kept["classes"]:
            raise UndefinedType(kept["classes"][0].removeprefix(USER_PREFIX))
        experiment: Experiment = from_data(data, self.folder)
        source.refuse_code(experiment)
        return experiment

    def stored_experiment(self) -> Experiment:
        """The same where its classes are defined already. The code in its schedule is run."""
        experiment: Experiment = from_data(self.fact("experiment"), self.folder)
        self._runs_code = True
        for change in experiment.schedule:
            self._load(change)
        return experiment

    def experiment_at(self, generation: int | None = None, *, run_code: bool = True) -> Experiment:
        """The experiment after the changes up to a generation, or after all those made so far."""
        stop = self._count() if generation is None else self.generation(generation) + 1
        return after_changes(self.experiment(run_code=run_code), self.made_changes(0, stop))

    def check_changeable(self, settings: Iterable[str], experiment: Experiment) -> None:
        refuse_changing(self.fact("source").get("settings", {}), settings, experiment)

    def checkpoint(self, generations: int | None = None) -> Checkpoint:
        """All that is needed to go on after so many generations. By default, after all."""
        count = self._count()
        done = count if generations is None else generations
        return checkpoint(self, done, is_latest=done == count)

    def fact(self, key: str) -> Any:
        rows = self.select("SELECT value FROM run WHERE key = ?", key)
        return json.loads(rows[0][0]) if rows else None

    @property
    def origin(self) -> Network:
        """The first initial network, from which snapshots differ."""
        return network_from_data(self.fact("experiment")["networks"][0]["network"])

    def made_changes(self, start: int, stop: int) -> list[MadeChange]:
        """Those of a range of generations. Their code is run if that of `experiment` was."""
        query = "SELECT data, scheduled, dropped FROM changes WHERE generation BETWEEN ? AND ?"
        rows = self.select(f"{query} ORDER BY rowid", start, stop - 1)
        changes = [MadeChange(from_data(json.loads(data)), *rest) for data, *rest in rows]
        for change, scheduled, _ in changes:
            if not self._runs_code:
                source.refuse_code(change)
            elif scheduled is None:
                self._load(change)
        return changes

    def _load(self, change: Change) -> None:
        # Only once, or its kernels would be compiled again.
        if (code := change.code) is not None and code not in self._loaded:
            source.load_code(self.folder, self.fact("source"), code, change.code_file)
            self._loaded.add(code)

    def _last(self) -> sqlite3.Row | None:
        return next(
            iter(self.select("SELECT * FROM generations ORDER BY number DESC LIMIT 1")), None
        )

    def _count(self) -> int:
        with database.connect(self.folder) as db:
            return database.generation_count(db)

    def generation(self, number: int) -> int:
        """Its number from 0 on, if the run has it. -1 is the last."""
        count = self._count()
        if not -count <= number < count:
            which = f"{number}; valid: 0 to {count - 1}" if count else "yet"
            raise IconeError(f"{self.path} has no generation {which}")
        return int(number % count)

    def select(self, query: str, *values: Any) -> list[sqlite3.Row]:
        with database.connect(self.folder) as db:
            return db.execute(query, values).fetchall()


def as_run(run: Run | Location) -> Run:
    return run if isinstance(run, Run) else Run(run)
