import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from small_experiments import QUIET, echo, stored
from steered import paused_run, steered, step

import icone
from icone.declared import keeping_classes
from icone.runs.branches import tree

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "version1"


def replay(run):
    return icone.replay(run, workers=1, progress=False)


def edit(run, statement):
    with closing(sqlite3.connect(run.path / "run.sqlite")) as db, db:
        db.execute(statement)


@pytest.fixture(scope="module")
def parent(tmp_path_factory):
    later = [icone.Change(generation=5, set={"population": 10})]
    experiment = echo(strategy=icone.CMAES(mutate_every=3), schedule=later, generations=8, trials=1)
    return icone.evolve(experiment, tmp_path_factory.mktemp("parent"), **QUIET)


@pytest.mark.parametrize("generation", [0, 3, 7])
def test_an_unsteered_branch_equals_its_parent(parent, tmp_path, generation):
    branch = icone.branch(parent, generation, tmp_path)
    assert (branch.status.state, branch.history) == ("stopped", parent.history[: generation + 1])
    icone.resume(branch, **QUIET)
    assert stored(branch.path) == stored(parent.path)
    assert branch.changes() == parent.changes()


def test_a_branch_leaves_out_later_steering_and_needs_no_parent(parent, tmp_path):
    first = icone.branch(parent, 3, tmp_path / "a")
    steered(first, 2, set={"scale": 2})
    second, third = icone.branch(first, 3), icone.branch(first, 4)
    assert [len(run.changes()) for run in (second, third)] == [0, 2]
    (root,) = tree(tmp_path)
    assert [(node.run.path.name, node.generation) for node in (root, *root.branches)] == [
        ("a", None),
        ("a.1", 3),
        ("a.2", 4),
    ]
    expected = stored(first.path)
    shutil.rmtree(first.path)
    assert stored(icone.resume(third, **QUIET).path) == expected
    assert (len(tree(tmp_path)), replay(third).same) == (2, True)


def test_the_tree_of_a_run_has_its_relatives_beside_it(parent, tmp_path, monkeypatch):
    first, _stranger = (icone.branch(parent, 1, tmp_path / name) for name in "ab")
    icone.branch(first)
    monkeypatch.chdir(first.path)
    for given in first.path, ".", "../a.1":
        (root,) = tree(given)
        assert [node.run.folder.name for node in (root, *root.branches)] == ["a", "a.1"]


def test_a_run_keeps_its_id_from_the_start(tmp_path):
    with paused_run(echo(), tmp_path / "run") as run:
        before = run.id
        step(run)
        assert (run.id, len(run.history)) == (before, 1)


def test_a_branch_overwrites_nothing(parent, tmp_path):
    with pytest.raises(icone.IconeError, match="holds a run"):
        icone.branch(parent, 1, parent.path)
    with pytest.raises(icone.IconeError, match="no generation 8"):
        icone.branch(parent, 8, tmp_path / "new")
    assert (len(parent.history), list(tmp_path.iterdir())) == (8, [])


def test_replay_names_the_first_difference(parent, tmp_path):
    run = icone.branch(parent, 4, tmp_path)
    edit(run, "UPDATE individuals SET fitness = 1 WHERE generation >= 2 AND number = 3")
    result = replay(run)
    assert (result.same, result.generations) == (False, 2)
    assert result.difference == (2, 3, "fitness", 1, parent.individuals(2)[3]["fitness"])


def test_a_branch_that_cannot_be_recomputed_goes_on_from_its_individuals(parent, tmp_path, capsys):
    run = icone.branch(parent, 4, tmp_path)
    edit(run, "DELETE FROM states")
    edit(run, "UPDATE individuals SET fitness = 1 WHERE generation = 2")
    icone.resume(run, **QUIET | {"progress": True})
    assert (len(run.history), "begins afresh" in capsys.readouterr().err) == (8, True)


@keeping_classes()
def test_a_run_of_version_1_is_charted_replayed_and_branched_as_it_is(tmp_path):
    run = icone.Run(shutil.copytree(VERSION_1 / "own", tmp_path / "own"))
    assert run.status.state == "finished"
    last = run.curves()[-1]
    assert last["worst"] == min(row["fitness"] for row in run.individuals())
    # The fixture was computed on one type of CPU, so only its own consistency is certain here.
    result, branch = replay(run), icone.branch(run, -2)
    assert result.same or result.difference.what in ("fitness", "validation", "genome")
    icone.resume(branch, generations=len(run.history), **QUIET)
    assert branch.history[:-1] == run.history[:-1]
    assert not result.same or stored(branch.path) == stored(run.path)
    assert [node.run.path for node in tree(tmp_path)[0].branches] == [branch.path]
    assert (run.path / "run.sqlite").read_bytes() == (VERSION_1 / "own/run.sqlite").read_bytes()
