"""From a robot's file to an experiment that runs."""

import shutil

import pytest
from command_line import icone_command, icone_json
from worlds.urdfs import DOG, dog

import icone
from icone.workflow.robot_template import robot_experiment


def test_the_written_file_can_be_moved_checked_and_run(tmp_path):
    (first := tmp_path / "first").mkdir()
    shutil.copy(DOG, first)
    options = "--pose", "*_hip=0.7, *_knee=-1.4", "--set", "push=0.01"
    done = icone_command("new", "walk.py", "--robot", "dog.urdf", *options, cwd=first)
    assert "Added 8 position servos" in done.stdout
    assert "Found 4 legs, all alike" in done.stdout
    file = first.rename(tmp_path / "moved") / "walk.py"
    assert len(file.read_text().splitlines()) < 90

    checked = icone_json("check", file)
    assert checked["max_free_weights"] < checked["unmasked_free_weights"] / 8
    assert (checked["rest_trial"]["stands"], checked["rest_trial"]["saturated"]) == (True, [])
    small = {"steps": 20, "population": 5}
    run = icone.evolve(
        file, tmp_path / "run", generations=1, workers=1, settings=small, report=False
    )
    robot = run.experiment().task.world
    assert (robot.push, robot.fitted().pose()["hr_knee"]) == (0.01, -1.4)


def test_a_searched_pose_is_written_out_and_names_stay_text(tmp_path):
    name = 'a"\\\n[x]*'
    (tmp_path / 'o"dd.urdf').write_text(dog({"joint[2]": {"name": name}}))
    (tmp_path / "walk.py").write_text(robot_experiment(tmp_path / 'o"dd.urdf', tmp_path)[0])
    assert icone.load_experiment(tmp_path / "walk.py").task.world.pose[name] < -1


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (dog({"joint": {"type": "fixed"}}), [], "no movable joint"),
        (dog({})[:500], [], "cannot load"),
        (dog({}), ["--pose", "fl_hip=up"], "JOINT=VALUE"),
    ],
    ids=["rigid", "broken", "pose"],
)
def test_a_bad_robot_is_one_line_and_writes_nothing(tmp_path, text, options, message):
    (tmp_path / "bad.urdf").write_text(text)
    done = icone_command("new", "walk.py", "--robot", "bad.urdf", *options, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert not (tmp_path / "walk.py").exists()


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("trials.body('torso')", 2, "line 4: unknown body 'torso'; valid: "),
        ("1 / 0", 1, "line 4, in step\n    1 / 0\n"),
    ],
)
def test_check_finds_the_mistake_in_a_fitness(tmp_path, line, status, message):
    lines = ["import icone", "class Mine(icone.Objective):", "  def step(self, trials):"]
    lines += [f"    {line}", f"task = icone.Task(icone.Robot({str(DOG)!r}), Mine())"]
    lines += ["experiment = icone.Experiment(task, icone.Network.for_task(task))"]
    (tmp_path / "mine.py").write_text("\n".join(lines))
    done = icone_command("check", tmp_path / "mine.py")
    assert done.returncode == status
    assert message in done.stderr
