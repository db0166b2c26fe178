import sqlite3
from contextlib import closing

import pytest
from small_experiments import QUIET, echo, stored

import icone
from icone.runs import writer
from icone.runs.locking import locked

SCHEDULE = [
    icone.Change(generation=3, set={"population": 12}),
    icone.Change(generation=5, drop="Clone on cell2"),
]


def test_every_individual_comes_back_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "SNAPSHOT_INTERVAL", 4)
    seen = []
    experiment = echo(schedule=SCHEDULE)
    run = icone.evolve(experiment, tmp_path, generations=10, on_generation=seen.append, **QUIET)
    for generation in seen:
        rows = run.individuals(generation.number)
        for number, individual in enumerate(generation.individuals):
            assert run.network(generation.number, number) == individual.net
            assert (rows[number]["parent"], rows[number]["mate"]) == individual.order[:2]
            assert rows[number]["fitness"] == individual.fitness
    assert any(row["crossed"] for row in run.individuals(4))
    assert run.champion == seen[-1].champion.net == icone.load(tmp_path / "champion.json")


def test_the_seed_alone_decides_the_run(tmp_path):
    for name, seed, workers in ("one", 1, 1), ("three", 1, 3), ("other", 2, 1):
        options = QUIET | {"workers": workers}
        icone.evolve(echo(schedule=SCHEDULE), tmp_path / name, seed=seed, generations=8, **options)
    assert stored(tmp_path / "one") == stored(tmp_path / "three") != stored(tmp_path / "other")


def test_a_run_resumed_after_every_generation_equals_the_unbroken_one(tmp_path):
    icone.evolve(echo(schedule=SCHEDULE), tmp_path / "whole", generations=9, **QUIET)
    icone.evolve(echo(schedule=SCHEDULE), tmp_path / "pieces", generations=1, **QUIET)
    for total in range(2, 10):
        icone.resume(tmp_path / "pieces", generations=total, **QUIET)
    assert stored(tmp_path / "pieces") == stored(tmp_path / "whole")


def test_resuming_a_finished_run_changes_nothing(tmp_path):
    before = icone.evolve(echo(), tmp_path, generations=3, **QUIET).summary
    assert icone.resume(tmp_path, **QUIET).summary == before
    with pytest.raises(icone.IconeError, match="it is the total, and the run has 3"):
        icone.resume(tmp_path, generations=2, **QUIET)


def test_nothing_is_ever_overwritten(tmp_path):
    icone.evolve(echo(), tmp_path / "run", generations=2, **QUIET)
    before = stored(tmp_path / "run")
    (tmp_path / "notes.txt").write_text("mine")
    for folder, reason in (
        ("run", "holds a run"),
        (".", "not an empty"),
        ("notes.txt", "not an empty"),
    ):
        with pytest.raises(icone.IconeError, match=reason):
            icone.evolve(echo(), tmp_path / folder, seed=5, **QUIET)
    assert stored(tmp_path / "run") == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.txt", "run"]


def test_without_a_folder_each_run_gets_a_new_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paths = [icone.evolve(echo(), generations=1, **QUIET).path.as_posix() for _ in range(2)]
    assert paths == ["runs/experiment-1", "runs/experiment-2"]


def test_only_one_process_evolves_a_run(tmp_path):
    icone.evolve(echo(), tmp_path, generations=1, **QUIET)
    with locked(tmp_path), pytest.raises(icone.IconeError, match="another process"):
        icone.resume(tmp_path, generations=2, **QUIET)


def test_what_is_no_run_is_named(tmp_path):
    with pytest.raises(icone.IconeError, match="no such folder"):
        icone.Run(tmp_path / "missing")
    (tmp_path / "run.sqlite").write_text("not a database, but long enough to be read as one" * 9)
    with pytest.raises(icone.IconeError, match="not a database"):
        icone.Run(tmp_path)
    (tmp_path / "run.sqlite").unlink()
    with closing(sqlite3.connect(tmp_path / "run.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(icone.IconeError, match="format version 99"):
        icone.Run(tmp_path)


def test_a_setting_that_no_generation_would_use_is_refused(tmp_path):
    run = icone.evolve(echo(), tmp_path, generations=1, **QUIET)
    with pytest.raises(icone.IconeError, match="would have no effect"):
        icone.resume(run, settings={"steps": 5}, **QUIET)
    assert len(icone.resume(run, generations=1, settings={"steps": 12}, **QUIET).history) == 1
