"""Runs and studies on a real scheduler and workers, which cannot see the client's files."""

import json
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import dask
import pytest
from command_line import ICONE
from dask_cluster import Cluster, wait_until
from distributed import Client
from small_experiments import QUIET, Echo, echo, stored
from steered import FILE
from typer.testing import CliRunner

import icone
from icone.cli.main import app
from icone.workflow import study_shifts

ROBOT = """
<mujoco><asset><mesh name="torso" file="MESH"/></asset><worldbody>
  <geom type="plane" size="0 0 1"/>
  <body name="torso" pos="0 0 .1">
    <freejoint/><geom type="mesh" mesh="torso" mass="2"/>
    <body name="leg" pos=".2 0 0">
      <joint name="hip" axis="0 1 0" range="-20 80" damping=".2"/>
      <geom type="capsule" fromto="0 0 0 .25 0 0" size=".03" mass=".3"/>
    </body>
  </body>
</worldbody><actuator><motor joint="hip" ctrlrange="-4 4"/></actuator></mujoco>
"""
MESH = "v 0 0 0\nv .2 0 0\nv 0 .2 0\nv 0 0 .2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
HELPERS = """
from pathlib import Path

def forward(position):
    return position[:, 0] * float((Path(__file__).parent / "gain.txt").read_text())
"""
EXPERIMENT = """
import sys
from pathlib import Path

import icone
from walk_helpers import forward

HERE = Path(__file__).resolve().parent


class Forward(icone.Objective):
    offset: Path = HERE.parent / "data/offset.txt"

    def reset(self, trials):
        getattr(sys, "on_trials", lambda: None)()

    def step(self, trials):
        import walk_helpers

        torso = trials.body("torso").position
        trials.fitness[:] = forward(torso) + walk_helpers.forward(torso) * SIGN
        trials.fitness += float(self.offset.read_text())


SIGN = 1
task = icone.Task(icone.Robot(HERE / "robot.xml"), Forward(), steps=10)
heavier = icone.Change(generation=2, set={"description": HERE.parent / "data/heavy.xml"})
net = icone.Network.for_task(task)
experiment = icone.Experiment(task, net, population=6, generations=4, schedule=[heavier])
"""
NEW_FITNESS = """
import icone
from walk_helpers import forward

class Forward(icone.Objective):
    def step(self, trials):
        trials.fitness[:] = 7 + forward(trials.body("torso").position)
"""
FREEZES_IN_THE_THIRD_ROLLOUT = """
import time
def on_trials(calls=[]):
    calls.append(1)
    if len(calls) == 3:
        open({mark!r}, "w").close()
        time.sleep(1000)
sys.on_trials = on_trials
"""
HAS_OLD_MUJOCO = """
import importlib.metadata as metadata
metadata.version = lambda name, real=metadata.version: "0.1" if name == "mujoco" else real(name)
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    files = {
        "data/torso.obj": MESH,
        "data/offset.txt": "0.25",
        "data/heavy.xml": ROBOT.replace("MESH", "torso.obj").replace('mass="2"', 'mass="5"'),
        "project/robot.xml": ROBOT.replace("MESH", str(folder / "data/torso.obj")),
        "project/gain.txt": "3",
        "project/walk_helpers.py": HELPERS,
        "project/walk.py": EXPERIMENT,
        "project/twin.py": EXPERIMENT.replace("SIGN = 1", "SIGN = -2"),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, home):
    with closing(Cluster(tmp_path_factory.mktemp("cluster"), home)) as started:
        yield started


@pytest.fixture(scope="module")
def client(cluster):
    """With a worker as `dask worker` starts it by default: under a nanny, with threads."""
    cluster.add_worker("--nthreads", "2")
    with Client(cluster.address, set_as_default=False) as connected:
        connected.wait_for_workers(1, timeout=200)
        yield connected


def on(cluster):
    return QUIET | {"workers": None, "cluster": cluster}


def all_stored(folder):
    with closing(sqlite3.connect(folder / "run.sqlite")) as db:
        queries = "* FROM settings", "* FROM changes", "value FROM run WHERE key = 'experiment'"
        return stored(folder), [db.execute(f"SELECT {query}").fetchall() for query in queries]


def test_the_command_waits_for_workers_until_it_gets_sigterm(home, cluster):
    command = [*ICONE, "study", "project/walk.py", "--seeds", "1", "--cluster", cluster.address]
    with subprocess.Popen(command, cwd=home, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "has no workers; waiting for one" in process.stderr.readline()
            wait_until((home / "studies/walk/walk/seed-1/run.sqlite").exists)
        finally:
            process.send_signal(signal.SIGTERM)
        (last_words,) = process.stderr.read().splitlines()
    assert (process.returncode, "The same command continues" in last_words) == (143, True)


def test_a_run_equals_the_local_one_while_workers_come_and_go(home, cluster, capsys):
    def said(words):
        printed.append(capsys.readouterr().err)
        return words in "".join(printed) or (running.done() and running.result() and False)

    walk, mark, printed = home / "project/walk.py", cluster.home / "frozen", []
    icone.evolve(walk, home / "local", **QUIET)
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(icone.evolve, walk, home / "far", **on(cluster.address))
        try:
            wait_until(lambda: said("has no workers; waiting for one"))
            first = cluster.add_worker(prelude=FREEZES_IN_THE_THIRD_ROLLOUT.format(mark=str(mark)))
            wait_until(lambda: said("never") or mark.exists())
            assert len(icone.Run(home / "far").history) == 1
            cluster.kill(first)
            old = cluster.add_worker(prelude=HAS_OLD_MUJOCO)
            wait_until(lambda: said("gets no work: it has mujoco 0.1 instead of"))
            with pytest.raises(icone.IconeError, match=r"the worker tcp.* has mujoco 0\.1 instead"):
                icone.evolve(echo(), home / "refused", **on(cluster.file))
            last = cluster.add_worker()
            running.result(200)
        except BaseException:
            cluster.close()
            raise
    assert all_stored(home / "far") == all_stored(home / "local")
    assert not (home / "refused").exists()
    # Once for all its chunks: the code, the offset, two robots, and perhaps the pickled classes.
    assert 4 <= (last.folder / "log").read_text().count("function 'receive'") <= 5
    assert not list(last.folder.rglob("icone-*"))
    cluster.kill(old)
    cluster.kill(last)


def test_a_study_goes_on_in_shifts_and_equals_the_local_one(home, client, monkeypatch):
    def merge(folder, grown, real=study_shifts.merge):
        real(folder, grown)
        came_back.setdefault(folder.parent.name, []).append(len(icone.Run(folder).history))

    def interrupt():
        if (begun := home / name / "walk/seed-1").exists() and icone.Run(begun).history:
            raise KeyboardInterrupt

    files, came_back = [home / "project/walk.py", home / "project/twin.py"], {}
    options = {"seeds": 1, "goals": "fitness >= 0.2", "progress": False}
    monkeypatch.setattr(sys, "on_trials", interrupt, raising=False)
    for name in "here", "there":
        with pytest.raises(KeyboardInterrupt):
            icone.study(files, home / name, workers=1, **options)
    monkeypatch.delattr(sys, "on_trials")
    for name in "there", "here":
        icone.steer(home / name / "walk/seed-1", code=NEW_FITNESS)
    local = icone.study(files, home / "here", workers=1, **options)
    monkeypatch.setattr(study_shifts, "SECONDS", 0)
    monkeypatch.setattr(study_shifts, "merge", merge)
    far = icone.study(files, home / "there", cluster=client, **options)
    assert came_back == {"walk": [2, 3, 4, 4], "twin": [1, 2, 3, 4, 4]}
    assert far.arms[0].runs[0].fitness > 5 > far.arms[1].runs[0].fitness
    assert not list(far.path.glob("*/*/messages/*"))
    for ours, theirs in zip(local.arms, far.arms, strict=True):
        one, other = ours.folder / "seed-1", theirs.folder / "seed-1"
        assert all_stored(one) == all_stored(other)
        assert (one / "champion.json").read_text() == (other / "champion.json").read_text()
        results = [json.loads((each / "result.json").read_text()) for each in (one, other)]
        assert results[0] | {"seconds": 0} == results[1] | {"seconds": 0}


def test_the_commands_run_and_resume_on_a_cluster(home, cluster, client):
    (file := home / "follow.py").write_text(FILE)
    icone.evolve(file, home / "whole", generations=2, **QUIET)
    far, typed = ["--cluster", cluster.address, "--generations"], str(home / "typed")
    run = ["run", str(file), "--out", typed]
    for words in [*run, *far, "1"], ["resume", typed, *far, "2"]:
        done = CliRunner().invoke(app, words, catch_exceptions=False)
        assert f"working on 2 cores of {cluster.address}" in done.stderr
    assert stored(home / "typed") == stored(home / "whole")


class Peeking(Echo):
    file: str

    def reset(self, trials):
        Path(self.file).read_text()


def test_these_workers_would_fail_on_reading_the_client_s_files(home, client):
    experiment = echo(Peeking(file=str(home / "project/gain.txt")))
    with pytest.raises(PermissionError, match="must not see") as raised:
        icone.evolve(experiment, home / "peeking", **on(client))
    assert 'test_cluster.py", line' in str(raised.value.__cause__)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cluster": ""}, "cluster cannot be '': valid: a scheduler's address"),
        ({"cluster": 8786}, "cluster cannot be 8786"),
        ({"cluster": "carrier-pigeon://127.0.0.1:1"}, "cluster cannot be 'carrier-pigeon"),
        ({"cluster": "nowhere.json"}, "there is no scheduler file nowhere.json"),
        ({"cluster": "nowhere.json", "workers": 2}, "workers or cluster, not both"),
    ],
)
def test_a_mistaken_cluster_is_refused(tmp_path, options, message):
    with pytest.raises(icone.IconeError, match=message):
        icone.evolve(echo(), tmp_path / "run", **options)
    assert not (tmp_path / "run").exists()


def test_a_lost_scheduler_ends_a_run_with_its_generations_kept(home, cluster, client):
    def on_generation(generation):
        if generation.number == 1:
            cluster.kill(cluster.scheduler)

    with dask.config.set({"distributed.comm.timeouts.connect": "2s"}):
        with pytest.raises(icone.IconeError, match="lost the scheduler"):
            icone.evolve(echo(), home / "lost", on_generation=on_generation, **on(cluster.address))
        assert len(icone.Run(home / "lost").history) >= 2
