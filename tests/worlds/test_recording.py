import mujoco
import numpy as np
import pytest
from worlds.small_worlds import HOPPER, Forward, Function, seeds

from icone.worlds import Robot, Rollout, Task, record

TASK = Task(Robot(HOPPER, start_noise=0.2), Forward())
REFLEX = Function(lambda sensors: -sensors[:, :1])


def test_recording_changes_nothing_and_pairs_sensors_with_their_motors():
    outcome, recording = record(TASK, REFLEX, seeds(1, 2))
    assert np.array_equal(outcome.fitness, Rollout(TASK, REFLEX, seeds(1, 2)).run().fitness)
    assert recording.time == pytest.approx(np.arange(outcome.steps.max()) / 100)
    assert np.array_equal(recording.motors, -recording.sensors[..., :1])
    short, last = outcome.steps.argmin(), outcome.steps.min() - 1
    assert last < len(recording.time) - 1
    assert (recording.geom_positions[last:, short] == recording.geom_positions[last, short]).all()


def test_geoms_are_where_mujoco_has_them():
    _, recording = record(TASK.but(steps=1), REFLEX, seeds(1))
    engine = Rollout(TASK, REFLEX, seeds(1)).engine
    data = mujoco.MjData(engine.model)
    data.qpos = engine.joint_positions[0]
    mujoco.mj_kinematics(engine.model, data)
    assert recording.geom_positions[0, 0] == pytest.approx(data.geom_xpos, abs=1e-6)
    assert recording.geom_rotations[0, 0].reshape(-1, 9) == pytest.approx(data.geom_xmat, abs=1e-6)
    assert recording.geom_types == ("plane", "box", "capsule")
    assert recording.geom_static.tolist() == [True, False, False]
    assert recording.geom_sizes[0, 1].tolist() == [0.1, 0.1, 0.05]
    assert recording.geom_colours[0, 1].tolist() == [1, 0, 0, 1]


def test_a_saved_recording_loads_without_pickles(tmp_path):
    _, recording = record(TASK.but(steps=3), REFLEX, seeds(1))
    recording.save(tmp_path / "trial.npz")
    with np.load(tmp_path / "trial.npz", allow_pickle=False) as saved:
        for name, value in vars(recording).items():
            assert np.array_equal(saved[name], value)
