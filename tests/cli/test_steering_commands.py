import json
import sqlite3
from contextlib import closing
from importlib.metadata import version

import pytest
from command_line import icone_command
from small_experiments import QUIET, echo
from steered import FILE, step, wait_until
from typer.testing import CliRunner

import icone
from icone.cli.main import app
from icone.declared import from_data
from icone.runs import messages
from icone.workflow import detached


def command(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def test_every_change_has_a_command_line_form(tmp_path):
    run = icone.evolve(echo(), tmp_path / "run", generations=2, **QUIET)
    (tmp_path / "new.py").write_text("# code")
    words = ["--set", "trials=2", "--fitness", tmp_path / "new.py", "--drop", "Ring*", "-m", "why"]
    words += ["--relax", "[a:b]:min=-1", "--add", "cell0:WeightRange(-1, max=2)", "--alone"]
    words += ["--edit", "cell0/act:range=0,1", "--protect", "a", "--open", "b", "--forbid", "a->b"]
    words += ["--insert", run.path, "--favour", "1:2", "--remove", "0:3"]
    answer = command("steer", run.path, *words).output
    assert "relax [a:b]: min=-1" in answer
    assert "reads it when it is resumed" in answer
    (file,) = messages.mail(run.path)
    assert from_data(json.loads(file.read_text())["change"]) == icone.Change(
        set={"trials": 2},
        code="# code",
        code_file="new.py",
        drop="Ring*",
        relax={"[a:b]": {"min": -1}},
        constrain=[("cell0", icone.constraints.WeightRange(-1, 2))],
        edit={"cell0/act": {"range": [0, 1]}},
        protect="a",
        open="b",
        allow=[("a", "b", 0)],
        insert=run.champion,
        favour=(1, 2),
        remove=(0, 3),
        alone=True,
        comment="why",
    )
    both = ["--reload", "--fitness", tmp_path / "new.py"]
    for wrong in [], ["--add", "a:Clone(b)"], ["--favour", "3"], ["--edit", "a"], both:
        with pytest.raises(icone.IconeError):
            command("steer", run.path, *wrong)
    with pytest.raises(icone.IconeError, match="--class chooses from new code"):
        command("steer", run.path, "--class", "Far")

    best = max(run.individuals(0), key=lambda row: row["fitness"])
    listed = command("individuals", f"{run.path}@0").output.splitlines()
    assert listed[1].split()[:2] == [f"0:{best['number']}", f"{best['fitness']:.5g}"]
    assert len(listed) == 1 + len(run.individuals(0))


def test_help_shows_each_summary_whole_and_version_is_known():
    for group in [], ["analyze"]:
        assert "...\n" not in command(*group, "--help").output.partition("Commands:")[2]
    assert command("--version").output == f"icone {version('icone')}\n"


def test_a_detached_run_is_steered_logged_branched_and_replayed(tmp_path):
    (file := tmp_path / "follow.py").write_text(FILE)
    run = detached.start(file, tmp_path / "run", workers=1, paused=True, settings={"gain": 0.7})
    try:
        step(run, 2)
        assert command("status", run.path).output.startswith("The run is paused.")
        file.write_text(command("fitness", run.path).output.replace("np.abs", "np.square"))
        assert "before generation 2" in command("steer", run.path, "--reload", "-m", "soft").output
        step(run)
    finally:
        if run.status.alive and not run.summary.stopped:
            messages.send(run.path, "stop")
        wait_until(lambda: not run.status.alive)
    assert (run.status.state, run.settings()["gain"]) == ("finished", 0.7)
    assert "generation 0 " in (run.path / "output.log").read_text()
    log = command("log", run.path, "--export", tmp_path / "log.json").output
    assert "2  steered  new code for Follow (soft)" in log
    command("branch", f"{run.path}@1")
    assert command("tree", tmp_path).output.splitlines()[2].split()[:3] == [
        f"{run.path}.1",
        "1",
        "2",
    ]
    assert command("replay", run.path, "--workers", 1).exit_code == 0
    with closing(sqlite3.connect(run.path / "run.sqlite")) as db, db:
        db.execute("DELETE FROM changes")
    differing = command("replay", run.path, "--workers", 1)
    assert (differing.exit_code, "generation 2" in differing.stdout) == (1, True)


def test_a_detached_start_that_fails_says_why_and_leaves_nothing(tmp_path):
    with pytest.raises(icone.IconeError, match=r"^unknown .*'chain-enforsed'"):
        detached.start("chain-enforsed", tmp_path / "run")
    assert list(tmp_path.iterdir()) == []


def test_a_traceback_holds_only_the_users_frames(tmp_path):
    (tmp_path / "bad.py").write_text(FILE.replace("self.gain", "undefined"))
    done = icone_command("run", "bad.py", "--workers", 1, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("  File ")) == (1, 1), done.stderr
    assert 'bad.py", line 16, in step' in done.stderr
    assert done.stderr.endswith("NameError: name 'undefined' is not defined\n")
