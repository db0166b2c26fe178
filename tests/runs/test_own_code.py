"""Experiments with the user's own classes, helper modules and robot files."""

import shutil

import pytest
from command_line import icone_command, icone_json, python_script
from small_experiments import stored

ROBOT = """
<mujoco><worldbody>
  <geom type="plane" size="0 0 1"/>
  <body name="torso" pos="0 0 .3">
    <freejoint/><geom type="box" size=".2 .1 .25" mass="2"/>
    <body name="leg" pos=".2 0 -.1">
      <joint name="hip" axis="0 1 0" range="-20 80" damping=".2"/>
      <geom type="capsule" fromto="0 0 0 .25 0 0" size=".03" mass=".3"/>
    </body>
  </body>
</worldbody><actuator><motor joint="hip" ctrlrange="-4 4"/></actuator></mujoco>
"""
EXPERIMENT = """
from pathlib import Path

import icone
from helpers import forward
from pydantic import field_validator

print("loading")
HEIGHT = float((Path(__file__).parent / "height.txt").read_text())


class Forward(icone.Objective):
    min_height: float = HEIGHT

    @field_validator("min_height")
    @classmethod
    def _positive(cls, value):
        return abs(value)

    def step(self, trials: icone.Trials) -> None:
        torso = trials.body("torso").position
        trials.fitness[:] = forward(torso)
        trials.stop(torso[:, 2] < self.min_height)


class NoLoops(icone.Constraint):
    def permits(self, scope, source, target):
        return source != target


task = icone.Task(icone.Robot(Path(__file__).parent / "robot.xml"), Forward(), steps=60)
net = icone.Network.for_task(task)
net.constrain(net.everything(), NoLoops())
experiment = icone.Experiment(task, net, population=12)
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    folder.mkdir()
    (folder / "robot.xml").write_text(ROBOT)
    (folder / "height.txt").write_text("0.2")
    (folder / "helpers.py").write_text("def forward(position):\n    return position[:, 0]\n")
    (folder / "walk.py").write_text(EXPERIMENT)
    return folder


def test_a_moved_run_goes_on_without_the_files_that_it_came_from(project, tmp_path):
    for name, generations, workers in ("whole", 4, 1), ("part", 2, 2):
        options = ["--out", tmp_path / name, "--generations", generations, "--workers", workers]
        icone_json("run", project / "walk.py", *options)
    shutil.rmtree(project)
    moved = (tmp_path / "part").rename(tmp_path / "moved")

    (moved / "report.html").unlink()
    shown = icone_command("show", moved)
    assert "loading" not in shown.stdout + shown.stderr
    assert "report.html" in shown.stdout

    icone_json("resume", moved, "--generations", 4, "--workers", 2)
    assert stored(moved) == stored(tmp_path / "whole")
    assert icone_json("score", moved, "--set", "min_height=0.5")["trial_fitness"][0] < 0.01


def test_a_script_needs_no_main_guard_and_its_run_can_be_resumed(project):
    call = 'icone.evolve(experiment, "out", generations=2, workers=2, report=False)\nprint("after")'
    (project / "walk.py").write_text(EXPERIMENT + call)
    assert python_script("walk.py", cwd=project).split() == ["loading", "after"]
    resumed = icone_command("resume", "out", "--generations", 3, "--workers", 1, cwd=project)
    assert (resumed.returncode, "after" in resumed.stdout) == (0, False)
    assert len(stored(project / "out")[0]) == 3


def test_an_error_in_the_fitness_shows_its_place_and_leaves_no_folder(project):
    (project / "helpers.py").write_text("def forward(position):\n    return 1 / 0\n")
    done = icone_command("run", "walk.py", "--out", "out", "--workers", 2, cwd=project)
    assert done.returncode == 1
    assert 'helpers.py", line 2' in done.stderr
    assert "ZeroDivisionError" in done.stderr
    assert not (project / "out").exists()
