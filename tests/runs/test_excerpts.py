"""A run that goes on from an excerpt of its database."""

import shutil
import sqlite3
from contextlib import closing

from small_experiments import QUIET, echo, stored

import icone
from icone.runs import writer
from icone.runs.excerpts import excerpt, merge


def test_a_run_grows_through_excerpts_that_hold_few_of_its_individuals(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "SNAPSHOT_INTERVAL", 8)
    whole = icone.evolve(echo(), tmp_path / "whole", generations=30, **QUIET)
    run = icone.evolve(echo(), tmp_path / "run", generations=3, **QUIET)
    for generations in 9, 20, 30:
        far = shutil.copytree(run.path, tmp_path / str(generations))
        (far / "run.sqlite").write_bytes(excerpt(run.path))
        with closing(sqlite3.connect(far / "run.sqlite")) as db:
            (sent,) = db.execute("SELECT count(*) FROM individuals").fetchone()
        icone.resume(far, generations=generations, **QUIET)
        merge(run.path, (far / "run.sqlite").read_bytes())
    assert stored(run.path) == stored(whole.path)
    assert sent < 20 * 16 / 3
    for row in run.generations():
        who = row["champion_generation"], row["champion_number"]
        assert icone.Run(far).network(*who).synapses == run.network(*who).synapses
