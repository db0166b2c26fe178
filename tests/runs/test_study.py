"""Studies: many runs, judged by goals and compared."""

import csv
import math
import shutil
import signal
import subprocess
import time
from itertools import accumulate
from pathlib import Path

import numpy as np
import pytest
from command_line import ICONE, icone_json
from small_experiments import QUIET, Echo, echo, stored

import icone
from icone.analysis.score import score_network
from icone.analysis.study import Rate
from icone.analysis.study.judging import judge_network
from icone.evolution.workers import Workers
from icone.runs.signals import Terminated

SHORT = {"generations": 4}
FILE = """
import icone

class Push(icone.SignalTask):
    sensors = ["x"]
    motors = ["y"]

    def step(self, trials):
        trials.fitness += trials.motors[:, 0]
        trials.metrics["mark"] = MARK

net = icone.Network.for_task(Push())
net.set("y", bias=0.1)
experiment = icone.Experiment(Push(steps=5), net, population=6, generations=15)
"""


def study(experiments, folder, **options):
    return icone.study(experiments, folder, **{"workers": 1, "progress": False, **options})


def rows(file):
    with file.open(newline="", encoding="utf-8") as opened:
        return list(csv.DictReader(opened))


def test_a_study_s_runs_are_those_of_evolve_and_are_judged_like_score(tmp_path):
    found = study(echo(), tmp_path / "s", seeds=2, settings=SHORT, grid={"scale": [1.0, 2.0]})
    assert [arm.label for arm in found.arms] == ["experiment scale=1.0", "experiment scale=2.0"]
    alone = icone.evolve(echo(), tmp_path / "r", seed=2, settings=SHORT | {"scale": 2.0}, **QUIET)
    assert stored(found.arms[1].folder / "seed-2") == stored(alone.path)
    last = rows(tmp_path / "s/runs.csv")[-1]
    assert (last["set scale"], last["seed"]) == ("2.0", "2")
    assert float(last["fitness"]) == icone.score(alone).fitness
    assert not list(found.path.glob("*/*/report.html"))


def test_a_goal_is_timed_by_the_first_champion_that_meets_it(tmp_path):
    (file := tmp_path / "push.py").write_text(FILE.replace("MARK", "1"))
    run = icone.evolve(file, tmp_path / "r", seed=3, **QUIET)
    generations, task = run.generations(), icone.load_experiment(file).task
    champions = [run.network(g["champion_generation"], g["champion_number"]) for g in generations]
    reached = [sorted(score_network(task, n, 10, 3, Workers()).trial_fitness)[5] for n in champions]
    first = int(np.argmax(reached))
    assert first > 0
    goals = [f"best: fitness >= {reached[first]!r}", "never: fitness >= 9", "low: fitness <= 9"]
    (result,) = study(file, tmp_path / "s", seeds=[3], goals=goals).arms[0].runs
    spent = list(accumulate(g["steps"] for g in generations))
    assert [each.steps for each in result.goals.values()] == [spent[first], math.inf, spent[0]]
    assert result.goals["never"].reached == reached[-1]
    assert (result.goals["never"].met, result.goals["low"].met) == (False, True)


def test_a_study_grows_without_redoing_a_run_and_refuses_a_changed_experiment(tmp_path):
    first = study({"a": echo()}, tmp_path, seeds=1, settings=SHORT)
    result = first.arms[0].folder / "seed-1/result.json"
    written = result.stat().st_mtime_ns
    study({"a": echo()}, tmp_path, seeds=2, settings=SHORT)
    grown = study({"=b<i>": echo(population=8)}, tmp_path, seeds=[7], settings=SHORT)
    assert result.stat().st_mtime_ns == written
    assert [[run.seed for run in arm.runs] for arm in grown.arms] == [[1, 2], [7]]
    assert rows(tmp_path / "summary.csv")[1]["experiment"] == "'=b<i>"
    assert "<i>" not in grown.report.read_text(encoding="utf-8")
    with pytest.raises(icone.IconeError, match="a has changed since its runs"):
        study({"a": echo(population=8)}, tmp_path, seeds=1, settings=SHORT)


def test_runs_judged_by_different_bars_of_one_name_share_no_rate(tmp_path):
    study(echo(), tmp_path, seeds=2, settings=SHORT, goals="good: fitness >= 5")
    found = study(echo(), tmp_path, seeds=1, settings=SHORT, goals="good: fitness >= -500")
    assert [str(found.arms[0].rate(goal)) for goal in found.goals] == ["1/1", "0/1"]


def test_a_killed_study_continues_and_keeps_classes_of_one_name_apart(tmp_path):
    for mark in 1, 2:
        (tmp_path / f"e{mark}.py").write_text(FILE.replace("MARK", str(mark)))
    command = ["study", "e1.py", "e2.py", "--seeds", "3", "--goal", "mark>=2", "--workers"]
    with subprocess.Popen([*ICONE, *command, "1"], cwd=tmp_path) as process:
        while process.poll() is None and not list(tmp_path.glob("studies/e1/*/*/result.json")):
            time.sleep(0.005)
        process.kill()
    assert not (tmp_path / "studies/e1/report.html").exists()
    resumed = icone_json(*command, 2, cwd=tmp_path)
    assert [row["mark >= 2: successes"] for row in resumed["summary"]] == [0, 3]
    assert [row["mean mark"] for row in resumed["runs"]] == [1, 1, 1, 2, 2, 2]
    whole = study([tmp_path / "e1.py", tmp_path / "e2.py"], tmp_path / "whole", seeds=3)
    for run in whole.path.glob("*/seed-*"):
        assert stored(run) == stored(tmp_path / "studies/e1" / run.relative_to(whole.path))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seeds": 0}, "seeds cannot be 0"),
        ({"goals": "far"}, "METRIC >= NUMBER"),
        ({"goals": "fitness >= far"}, "bar cannot be 'far'"),
        ({"goals": "distance >= 1"}, "unknown metric 'distance'; valid: fitness"),
        ({"grid": {"trials": [1, 0]}}, "trials cannot be 0"),
        ({"grid": {"trials": []}}, "no value for trials"),
        ({"grid": {"trials": [1]}, "settings": {"trials": 2}}, "both set and in the grid"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(icone.IconeError, match=message):
        study(echo(), tmp_path / "s", **options)
    assert not (tmp_path / "s").exists()


def test_another_folder_is_left_alone(tmp_path):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(icone.IconeError, match="neither a study nor an empty folder"):
        study(echo(), tmp_path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_the_interval_is_wilson_s():
    # The examples of Newcombe (1998), Statistics in Medicine 17, table I.
    assert Rate.of([True] * 81 + [False] * 182)[2:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Rate.of([False] * 20)[2:] == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_failed_trial_meets_no_goal():
    assert icone.Goal("x", "<=", 2).met([1, 2, 9, math.nan])
    assert not icone.Goal("x", "<=", 2).met([1, 9, math.nan, math.nan])
    assert not icone.Goal("x", ">=", 2, share=1).met([3, math.nan])


def test_a_chain_is_judged_on_flat_ground_and_on_the_track_in_both_engines():
    experiment = icone.load_experiment("chain-enforced")
    net, task = experiment.networks[0], experiment.task.but(steps=4000)
    net.connect("plate0/angle", "plate0/out0", 4.0)
    net.connect("plate0/in0", "plate0/torque", -8.0)
    net.set("plate0/out0", bias=0.8)
    _, goals = judge_network(task, net, np.random.SeedSequence(1).spawn(2), task.goals)
    assert {name: (each.met, each.met_in_mujoco) for name, each in goals.items()} == {
        "rolls": (True, True),
        "passes zone 3": (False, False),
        "masters the track": (False, False),
    }
    assert goals["masters the track"].reached >= 1
    assert goals["rolls"].reached_in_mujoco < 3.5 < goals["rolls"].reached


def test_sigterm_stops_a_study_and_a_hanging_run_fails_alone(tmp_path, monkeypatch):
    class Troubled(Echo):
        trouble: str = ""

        def step(self, trials):
            if trials.rows > 1 and self.trouble == "SIGTERM":
                signal.raise_signal(signal.SIGTERM)
            if trials.rows > 1 and self.trouble == "hang":
                time.sleep(1000)

    with pytest.raises(Terminated, match="The same command continues"):
        study(echo(Troubled(trouble="SIGTERM")), tmp_path / "a", seeds=1)
    monkeypatch.setenv("ICONE_HANG_SECONDS", "1")
    grid = {"trouble": ["hang", "none"]}
    with pytest.raises(icone.IconeError, match=r"1 of 2 runs failed; .*Troubled.step .* hangs"):
        study(echo(Troubled()), tmp_path / "b", seeds=1, settings=SHORT, grid=grid)
    assert [row["set trouble"] for row in rows(tmp_path / "b/runs.csv")] == ["none"]


def test_a_study_of_the_first_release_goes_on_unless_its_experiment_has_changed(tmp_path):
    saved = Path(__file__).parents[1] / "fixtures/version1/study"
    file = shutil.copytree(saved, tmp_path / "old") / "push.py"
    options = {"goals": "far: fitness >= 1", "seeds": 3}
    found = study(file, tmp_path / "old/out", **options)
    assert [(run.seed, run.generations) for run in found.arms[0].runs] == [(1, 5), (2, 5), (3, 5)]
    before = stored(saved / "out/push/seed-2")[0]
    assert stored(found.path / "push/seed-2")[0][:2] == before
    file.write_text(file.read_text().replace("generation=3", "generation=3, protect='y'"))
    with pytest.raises(icone.IconeError, match="push has changed since its runs"):
        study(file, tmp_path / "old/out", **options)
