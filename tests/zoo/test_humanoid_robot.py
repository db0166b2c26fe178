import copy
from pathlib import Path

import mujoco
import numpy as np
import pytest

import icone
from icone.evolution.trials import line_up
from icone.worlds import Objective, Rollout, Task
from icone.zoo.humanoid import Arena, ASeries, Servo, servo_models

REFERENCE = Path(__file__).parents[3] / "shared" / "reference" / "onn"
G = 0.610  # 1 g, in an acceleration neuron


class Nothing(Objective):
    def step(self, trials):
        pass


class Targets:
    """Holds each joint at an angle in degrees, by default 0, with the torque neuron at 1."""

    def __init__(self, task, limp=(), **angles):
        self.values = np.tile([0.0, 1.0], (1, 21))
        for name, angle in angles.items():
            self.values[0, task.motors.index(f"/{name}/DesiredAngle")] = angle / 150
        for name in limp:
            self.values[0, task.motors.index(f"/{name}/DesiredTorque")] = -0.1

    def step(self, sensors, active):
        return self.values


def rollout(steps, angles=(), limp=(), **settings):
    task = Task(ASeries(**{"start_noise": 0, **settings}), Nothing(), steps=steps)
    return Rollout(task, Targets(task, limp, **dict(angles)), [np.random.SeedSequence(1)])


def trace(rollout, sensor):
    values = []
    while rollout.step():
        values.append(rollout.trials.sensor(sensor)[0])
    return np.array(values)


def test_it_has_the_real_robots_size_and_neurons():
    task = Task(ASeries(), Nothing())
    data = mujoco.MjData(model := task.world.model())
    mujoco.mj_forward(model, data)
    assert model.body_mass.sum() == pytest.approx(2.3844, abs=1e-4)
    assert data.body("Head").xpos[2] + 0.0211 == pytest.approx(0.425, abs=1e-3)
    assert (len(task.sensors), len(task.motors), data.ncon) == (37, 42, 0)
    extended = Task(ASeries(foot_sensors=True, gyroscope=True), Nothing())
    assert extended.sensors[:37] == task.sensors
    assert len(extended.sensors) == 42


def test_opposite_angles_are_a_mirror_image():
    pose = {"ShoulderYaw": 40, "ShoulderPitch": 30, "Elbow": 20, "HipRoll": -10, "HipPitch": 15}
    robot = ASeries(pose=pose | {"HipYaw": -30, "Knee": -50, "AnkleYaw": 20, "AnklePitch": 5})
    data = mujoco.MjData(robot.model())
    data.qpos = robot.rest_positions()
    mujoco.mj_kinematics(robot.model(), data)
    for part in "LowerArm", "Tibia", "Foot":
        assert data.body(f"Right/{part}").xpos == pytest.approx(
            data.body(f"Left/{part}").xpos * [1, -1, 1]
        )
    assert data.body("Left/Tibia").xpos[0] > data.body("Left/AnkleBox").xpos[0]  # the knee's way


def test_at_rest_an_axis_that_points_down_reads_one_g():
    (standing := rollout(60)).run()
    expected = {"ABHL/AccelAxis2": G, "ABHR/AccelAxis2": -G, "ABAL/AccelAxis1": -G}
    for name in standing.trials.sensor_names:
        assert standing.trials.sensor(name)[0] == pytest.approx(
            expected.get(name[1:], -G * ("ABAR/AccelAxis1" in name)), abs=0.02
        )
    assert not standing.trials.body("bounds").touching[0]


def test_a_servo_turns_no_faster_than_its_limit_and_has_noise():
    angles = 150 * trace(
        rollout(200, {"Head/Pan": 100}, servo=Servo(max_speed=2)), "/Head/Pan/JointAngle"
    )
    assert 1.8 < np.radians(angles[60] - angles[10]) / 0.5 <= 2
    assert angles[120:].mean() == pytest.approx(100, abs=0.2)
    assert angles[120:].std() == pytest.approx(0.189, rel=0.25)


def test_limp_knees_let_it_fall_and_a_board_then_repeats_its_readings():
    falling = rollout(
        150, limp=["Left/Knee", "Right/Knee"], pose={"Knee": -20, "AnkleYaw": 20}, noise=0
    )
    readings = trace(falling, "/ABHL/AccelAxis2")
    assert falling.trials.body("bounds").touching[0]
    assert np.abs(readings).max() <= 1.2 * G + 1e-3
    assert (np.diff(readings[5:]) == 0).any()


@pytest.mark.parametrize("raised", [0.0, 0.006])
def test_an_obstacle_stops_a_dragged_foot_and_sinks_under_a_step(raised):
    data = mujoco.MjData(model := copy.copy(ASeries(arena=Arena(obstacles=1)).model()))
    model.dof_armature[3:27] = 1e3  # as stiff and upright as a statue
    data.qpos[[0, 2]] += 0.15 if raised else 0.09, raised - 0.0007
    for _ in range(40):
        data.qfrc_applied[0] = 0 if raised else 22  # more than friction holds
        mujoco.mj_step(model, data)
    top = data.body("obstacle0").xpos[2] + 0.01
    assert top == pytest.approx(0.0 if raised else 0.004, abs=1e-3)
    assert raised or 0.092 < data.body("Left/Foot").xpos[0] < 0.1


def test_servo_models_stay_within_a_fifth_of_the_standard():
    ratios = np.array([list(model.values()) for model in servo_models(50, 1)]) / [
        v for _, v in Servo()
    ]
    assert 0.18 < np.abs(ratios - 1).max() <= 0.2001


def test_a_pose_names_joints_and_keeps_their_limits():
    with pytest.raises(icone.IconeError, match="Knee"):
        ASeries(pose={"Knie": -10})
    with pytest.raises(icone.IconeError, match="-150 to 0"):
        ASeries(pose={"Knee": 10})


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="NERD's reference networks are not in ../shared")
@pytest.mark.parametrize("name", ["ASeriesTemplate", "ASeriesTemplateSymMod"])
def test_nerds_networks_bind_by_name_and_stand(name):
    task, net = Task(ASeries(), Nothing(), steps=50), icone.load(REFERENCE / f"{name}.onn")
    names = [neuron.name for neuron in net.neurons.values() if neuron.role != "hidden"]
    assert sorted(names) == sorted([*task.sensors, *task.motors])
    (standing := Rollout(*line_up(task, [net], [np.random.SeedSequence(1)]))).run()
    assert standing.trials.body("Head").position[0, 2] > 0.39
