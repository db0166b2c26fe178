"""Each fault ends in a clear message or a recovery, and no finished generation is lost."""

import os
import random
import resource
import shutil
import signal
import tempfile
import time
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from small_experiments import QUIET, Echo, echo, stored
from steered import FILE, wait_until

import icone
from icone.runs import messages

KILLS = 50
NOBODY = 65534


class Child:
    """A call in a forked process, which is warm at once. Its outcome is its error's text."""

    def __init__(self, call):
        self._pipe, out = os.pipe()
        if not (pid := os.fork()):
            try:
                call()
            except BaseException as error:
                os.write(out, f"{type(error).__name__}: {error}".encode())
            finally:
                os._exit(0)
        os.close(out)
        self.pid = pid

    def outcome(self, kill=None):
        if kill:
            os.kill(self.pid, kill)
        with os.fdopen(self._pipe) as pipe:
            text = pipe.read()
        return "killed" if os.WIFSIGNALED(os.waitpid(self.pid, 0)[1]) else text


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    (path := tmp_path_factory.mktemp("source") / "follow.py").write_text(FILE)
    return path


@pytest.fixture(scope="module")
def unbroken(file, tmp_path_factory):
    return stored(icone.evolve(file, tmp_path_factory.mktemp("run"), generations=8, **QUIET).path)


def in_stages(file, folder, finish):
    """Three sessions of a run, with messages between them. `finish` sees each through."""

    def go_on():
        if (folder / "run.sqlite").exists():
            return icone.resume(folder, **QUIET)
        return icone.evolve(file, folder, settings={"patience": 1}, **QUIET)

    finish(go_on)
    icone.steer(folder, set={"generations": 7, "gain": -0.5})
    icone.steer(folder, set={"gian": 1})
    icone.steer(folder, favour=(1, 2))
    finish(go_on)
    icone.steer(folder, code=FILE.replace("np.abs", "np.square"), set={"generations": 11})
    icone.steer(folder, insert=icone.Run(folder).network(0, 0), protect="out")
    finish(go_on)
    answers = [answer[1:] for answer in messages.answers(folder)]
    return stored(folder), icone.Run(folder).changes(), answers


def test_a_run_that_is_killed_at_50_random_moments_ends_as_the_unbroken_one(file, tmp_path):
    expected, seconds = in_stages(file, tmp_path / "warm", lambda call: call()), []
    assert (len(expected[0][0]), len(expected[1])) == (11, 4)

    def timed(call):
        began = time.monotonic()
        assert Child(call).outcome() == ""
        seconds.append(time.monotonic() - began)

    assert in_stages(file, tmp_path / "timed", timed) == expected
    draw, stood_at = random.Random(1), []

    def killing(call):
        for tries in count():
            child = Child(call)
            time.sleep(draw.uniform(0, min(seconds) * (0.8 + tries / 10)))
            if (outcome := child.outcome(signal.SIGKILL)) != "killed":
                assert outcome == ""
                return
            exists = (folder / "run.sqlite").exists()
            stood_at.append(icone.Run(folder).status if exists else None)

    while len(stood_at) < KILLS:
        folder = tmp_path / f"killed-{len(stood_at)}"
        assert in_stages(file, folder, killing) == expected
        shutil.rmtree(folder)
    assert "killed" in {status.state for status in stood_at if status}
    assert not any(status.alive for status in stood_at if status)


def test_sigterm_stops_a_run_at_once(file, unbroken, tmp_path):
    def hold(generation):
        if generation.number == 2:
            time.sleep(900)

    child = Child(lambda: icone.evolve(file, tmp_path, generations=8, on_generation=hold, **QUIET))
    wait_until(lambda: (tmp_path / "run.sqlite").exists() and len(icone.Run(tmp_path).history) == 3)
    assert icone.Run(tmp_path).status.state == "evolving"
    with pytest.raises(icone.IconeError, match="another process is evolving"):
        icone.resume(tmp_path, **QUIET)
    assert child.outcome(signal.SIGTERM).startswith("Terminated")
    assert icone.Run(tmp_path).status == ("stopped", "it got SIGTERM", 3)
    assert stored(icone.resume(tmp_path, **QUIET).path) == unbroken


def test_a_full_disk_is_named(file, unbroken, tmp_path):
    def fill(generation):
        if generation.number == 2:
            size = (tmp_path / "run.sqlite").stat().st_size
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    child = Child(lambda: icone.evolve(file, tmp_path, generations=8, on_generation=fill, **QUIET))
    assert "make room, and resume it" in child.outcome()
    assert 3 <= len(icone.Run(tmp_path).history) < 8
    assert stored(icone.resume(tmp_path, **QUIET).path) == unbroken


def test_a_disk_that_is_full_from_the_start_is_left_as_it_was(file, tmp_path):
    def evolve():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        icone.evolve(file, tmp_path / "run", **QUIET)

    assert Child(evolve).outcome().startswith("IconeError: cannot write in")
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_is_moved_under_a_run_is_resumed_where_it_is(file, unbroken, tmp_path):
    def move(generation):
        if generation.number == 2:
            (tmp_path / "old").rename(tmp_path / "new")

    with pytest.raises(icone.IconeError, match="moved or deleted while in use"):
        icone.evolve(file, tmp_path / "old", generations=8, on_generation=move, **QUIET)
    assert [path.name for path in tmp_path.iterdir()] == ["new"]
    assert len(icone.Run(tmp_path / "new").history) >= 3
    assert stored(icone.resume(tmp_path / "new", **QUIET).path) == unbroken


def test_a_read_only_run_is_viewed_replayed_and_branched_but_not_resumed(file, unbroken):
    def as_a_user():
        if os.getuid() == 0:
            os.setuid(NOBODY)
        assert (run.status.state, len(run.curves())) == ("finished", 3)
        assert icone.replay(run, workers=1, progress=False).same
        icone.resume(icone.branch(run), generations=8, **QUIET)
        with pytest.raises(icone.IconeError, match="cannot write"):
            icone.steer(run, comment="hello")
        icone.resume(run, generations=8, **QUIET)

    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        run = icone.evolve(file, Path(name, "run"), **QUIET)
        icone.replay(run, workers=1, progress=False)  # The child may be unable to import.
        for path in [run.path, *run.path.rglob("*")]:
            path.chmod(0o555)
        assert Child(as_a_user).outcome().startswith(f"IconeError: cannot write in {run.path}")
        assert stored(Path(name, "run.1")) == unbroken


def test_edits_of_the_experiment_or_its_copy_do_not_reach_a_resumed_run(unbroken, tmp_path):
    (file := tmp_path / "follow.py").write_text(FILE)
    run, edited = icone.evolve(file, tmp_path / "run", **QUIET), FILE.replace("np.abs", "np.sin")
    file.write_text(edited)
    (run.path / "source/follow.py").write_text(edited)
    with pytest.warns(UserWarning, match="follow.py was edited, and is used"):
        icone.score(run, trials=1)
    with pytest.warns(UserWarning, match="follow.py was edited, and is used"):
        replayed = icone.replay(run, workers=1, progress=False)
    assert str(replayed).endswith("A likely cause: source/follow.py was edited.")
    with pytest.warns(UserWarning, match="icone steer") as caught:
        icone.resume(run, generations=8, **QUIET)
    assert (len(caught), stored(run.path)) == (2, unbroken)
    assert (run.path / "source/follow.edit1.py").read_text() == edited


class Undefined(Echo):
    def step(self, trials):
        trials.fitness[:] = np.nan


class Fragile(Echo):
    def step(self, trials):
        assert trials.rows != 7, "seven"


def test_a_run_without_any_finite_fitness_fails(tmp_path):
    with pytest.raises(icone.IconeError, match="no individual of 2 generations had a finite"):
        icone.evolve(echo(Undefined()), tmp_path, generations=2, **QUIET)
    run = icone.Run(tmp_path)
    assert (run.status.state, run.curves()[1]["failed"]) == ("failed", 16)


def test_a_failed_run_tells_where_and_can_be_steered_past_it(tmp_path):
    schedule = [icone.Change(generation=2, set={"population": 7})]
    experiment = echo(Fragile(), trials=1, generations=4).but(schedule=schedule)
    with pytest.raises(AssertionError, match="seven"):
        icone.evolve(experiment, tmp_path, **QUIET)
    state, reason, generations = icone.Run(tmp_path).status
    assert (state, generations) == ("failed", 2)
    assert reason.startswith("test_faults.py, line ")
    icone.steer(tmp_path, set={"population": 8})
    assert icone.resume(tmp_path, **QUIET).status.state == "finished"
