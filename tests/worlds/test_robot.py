import json
import math
import os
import shutil

import cloudpickle
import pytest
from worlds.small_worlds import HOPPER, Forward, constant, seeds, trials_after

from icone.declared import from_data, to_data
from icone.errors import IconeError
from icone.worlds import Robot, Rollout, Task

JOINTS = """
<mujoco>
  <option gravity="0 0 0"/>
  <default><geom size=".1" contype="0"/></default>
  <worldbody>
    <body><joint name="wheel"/><geom/></body>
    <body><joint name="rail" type="slide"/><geom/></body>
    <body><joint name="lift" type="slide" range="0 2"/><geom/></body>
    <body name="head"><joint type="ball"/><geom/></body>
  </worldbody>
  <actuator><motor name="drive" joint="wheel"/><position joint="lift"/></actuator>
  <sensor><framequat objtype="body" objname="head"/></sensor>
</mujoco>
"""


def task_of(mjcf, **settings):
    return Task(Robot(mjcf, **settings), Forward(), steps=20)


def test_joints_sensors_and_actuators_become_named_neurons():
    task = task_of(HOPPER)
    assert task.sensors == ("hip/angle", "hip/velocity", "imu_x", "imu_y", "imu_z", "sole")
    assert task.motors == ("hip/motor",)
    assert task_of(JOINTS).sensors == (
        *("wheel/angle", "wheel/velocity", "rail/velocity", "lift/position", "lift/velocity"),
        *(f"joint3/velocity_{axis}" for axis in "xyz"),
        *(f"framequat0_{axis}" for axis in "wxyz"),
    )
    motors = [(motor.name, motor.low, motor.high) for motor in Robot(JOINTS).motor_neurons()]
    assert motors == [("drive/motor", -1, 1), ("lift/motor", -2, 2)]


def test_ranges_map_to_the_unit_interval():
    rollout = Rollout(task_of(HOPPER, start_noise=0), constant(0.5), seeds(0))
    assert rollout.trials.sensor("hip/angle") == pytest.approx(-1 / 3)
    assert rollout.trials.sensor("sole") == -1
    rollout.step()
    assert rollout.engine.commands[0, 0] == 4
    speed = rollout.engine.joint_velocities[0, -1]
    assert rollout.trials.sensor("hip/velocity") == pytest.approx(speed / 10)


def test_a_range_can_be_set_and_saturates():
    task = task_of(HOPPER, sensor_ranges={"hip/velocity": (0.01, -0.01)})
    assert trials_after(2, task, constant(1)).sensor("hip/velocity") == -1


def test_an_endless_hinge_wraps():
    task = task_of(JOINTS.replace('"head"', '"torso"')).but(objective=Forward(min_height=-1))
    rollout = Rollout(task.but(steps=50), constant(1, 0), seeds(0))
    rollout.run()
    angle = rollout.engine.joint_positions[0, 0]
    assert angle > math.pi
    assert rollout.trials.sensor("wheel/angle") == pytest.approx(math.remainder(angle / math.pi, 2))


def test_a_task_survives_saving_and_pickling():
    task = task_of(HOPPER, sensor_ranges={"sole": (0, 5)})
    assert from_data(json.loads(json.dumps(to_data(task)))) == task
    assert cloudpickle.loads(cloudpickle.dumps(task)) == task
    assert task.verdict({}) == ""


def test_a_bundled_task_needs_only_its_folder(tmp_path):
    original, run, moved = tmp_path / "original", tmp_path / "run", tmp_path / "moved"
    files = {
        "robot/main.xml": '<mujoco><compiler meshdir="../meshes"/>'
        '<include file="parts/hopper.xml"/><asset><mesh file="tip.obj"/></asset></mujoco>',
        "robot/parts/hopper.xml": HOPPER,
        "meshes/tip.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4",
    }
    for name, text in files.items():
        (original / name).parent.mkdir(parents=True, exist_ok=True)
        (original / name).write_text(text)
    task = task_of(str(original / "robot/main.xml"))
    fitness = Rollout(task, constant(1), seeds(0)).run().fitness

    bundled = task.bundled(run / "robot")
    assert bundled.bundled(run / "robot") == bundled
    data = to_data(bundled, run)
    shutil.rmtree(original)
    run.rename(moved)
    assert Rollout(from_data(data, moved), constant(1), seeds(0)).run().fitness == fitness


def test_text_needs_no_bundling(tmp_path):
    task = task_of(HOPPER)
    assert task.bundled(tmp_path) is task


def test_an_edited_file_is_read_again(tmp_path):
    file = tmp_path / "hopper.xml"
    file.write_text(HOPPER)
    assert task_of(file).motors == ("hip/motor",)
    file.write_text(HOPPER.replace("hip", "knee"))
    os.utime(file, (0, 0))
    assert task_of(file).motors == ("knee/motor",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "cannot load .*bad.xml"),
        ("<mujoco><worldbody>", "cannot load .*bad.xml"),
        ('<mujoco><include file="lost.xml"/></mujoco>', "cannot load .*lost.xml"),
        ('<mujoco><asset><mesh file="lost.stl"/></asset></mujoco>', "cannot load .*lost.stl"),
        (HOPPER.replace('joint="hip"', 'joint="knee"'), "cannot load .*knee"),
        ("<mujoco/>", "no actuator"),
    ],
)
def test_a_bad_file_is_explained_in_one_line(tmp_path, text, message, capfd):
    (tmp_path / "bad.xml").write_text(text)
    with pytest.raises(IconeError, match=message) as caught:
        _ = task_of(tmp_path / "bad.xml").motors
    assert "\n" not in str(caught.value)
    assert capfd.readouterr() == ("", "")


def test_wrong_names_are_explained():
    with pytest.raises(IconeError, match=r"there is no file .*nowhere\.xml"):
        Robot("nowhere.xml")
    with pytest.raises(IconeError, match="unknown sensor 'soul'; valid: sole"):
        _ = task_of(HOPPER, sensor_ranges={"soul": (0, 1)}).sensors


def test_the_compiler_keeps_its_remarks_to_itself(recwarn):
    assert task_of(HOPPER.replace("<option", '<compiler settotalmass="3"/><option')).motors
    assert not recwarn
