import subprocess
import sys

import numpy as np
import pytest
from worlds.small_worlds import HOPPER, Forward, Function, constant, seeds

from icone.errors import IconeError
from icone.worlds import Objective, Robot, Rollout, Task

REFLEX = Function(lambda sensors: np.tanh(3 * sensors[:, :1] + sensors[:, -1:] + sensors[:, 2:3]))


class Counting(Objective):
    """Trial i stops after i + 1 steps, while all columns keep growing."""

    def step(self, trials):
        trials.fitness += 1
        trials.metrics["time"] = trials.time
        trials.stop(np.arange(trials.rows) < trials.step)


def test_a_falling_robot_stops_and_is_scored_by_its_position():
    rollout = Rollout(Task(Robot(HOPPER), Forward()), constant(0), seeds(0, 1))
    outcome = rollout.run()
    assert ((outcome.steps > 10) & (outcome.steps < 300)).all()
    assert not outcome.failed.any()
    assert np.array_equal(outcome.fitness, rollout.trials.body("torso").position[:, 0])
    assert not rollout.step()


def test_results_freeze_and_physics_ends_when_a_trial_stops():
    rollout = Rollout(Task(Robot(HOPPER), Counting(), steps=3, rate=50), constant(0), seeds(0) * 4)
    assert [rollout.step() for _ in range(4)] == [True, True, False, False]
    outcome = rollout.run()
    assert outcome.steps.tolist() == outcome.fitness.tolist() == [1, 2, 3, 3]
    assert outcome.metrics["time"] == pytest.approx([0.02, 0.04, 0.06, 0.06])
    falling = rollout.engine.joint_velocities[:, 2]
    assert falling == pytest.approx(-9.81 * outcome.metrics["time"], rel=0.02)


@pytest.mark.parametrize("rate", [30, 100, 1000])
def test_a_control_step_lasts_as_the_rate_says(rate):
    rollout = Rollout(Task(Robot(HOPPER), Forward(), rate=rate), constant(-0.5), seeds(0))
    rollout.step()
    assert rollout.engine.joint_velocities[0, 2] == pytest.approx(-9.81 / rate)
    assert rollout.engine.model.opt.timestep <= 0.005


def test_a_trial_depends_only_on_its_seed():
    task, shared = Task(Robot(HOPPER, start_noise=0.2), Forward()), seeds(1, 2, 3)
    together = Rollout(task, REFLEX, shared * 2).run()
    assert len(set(together.fitness)) == len(set(together.steps)) == 3
    for row, seed in enumerate(shared * 2):
        assert Rollout(task, REFLEX, [seed]).run().fitness[0] == together.fitness[row]
        assert seed.n_children_spawned == 0


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_motor_values_that_are_not_finite_fail_only_their_trial(value):
    task = Task(Robot(HOPPER), Forward(), steps=5)
    outcome = Rollout(task, Function(lambda _: np.array([[value], [0.0]])), seeds(0, 0)).run()
    assert outcome.failed.tolist() == [True, False]
    assert outcome.steps.tolist() == [0, 5]
    assert outcome.fitness[0] == -np.inf


def test_a_fitness_that_is_not_finite_fails_its_trial():
    class Odd(Objective):
        def step(self, trials):
            trials.fitness = [np.nan, np.inf, 1.0]

    outcome = Rollout(Task(Robot(HOPPER), Odd(), steps=2), constant(0), seeds(0, 1, 2)).run()
    assert outcome.fitness.tolist() == [-np.inf, -np.inf, 1.0]
    assert outcome.failed.tolist() == [True, True, False]


@pytest.mark.parametrize(
    "broken",
    [
        HOPPER.replace('ctrlrange="-2 6"', 'gear="1e14"'),
        HOPPER.replace("<option", '<size memory="1500"/><option'),
    ],
    ids=["unstable", "out of memory"],
)
def test_a_simulation_that_breaks_down_fails_silently(broken, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    outcome = Rollout(Task(Robot(broken), Forward(), steps=50), constant(1), seeds(0)).run()
    assert (outcome.failed[0], outcome.fitness[0]) == (True, -np.inf)
    assert outcome.steps[0] < 50
    assert capfd.readouterr() == ("", "")
    assert not list(tmp_path.iterdir())


def test_an_unstable_trial_leaves_its_neighbour_alone():
    task = Task(Robot(HOPPER.replace('ctrlrange="-2 6"', 'gear="1e14"')), Forward(), steps=30)
    pair = Rollout(task, Function(lambda _: np.array([[1.0], [0.0]])), seeds(0, 1)).run()
    assert pair.failed.tolist() == [True, False]
    assert pair.fitness[1] == Rollout(task, constant(0), seeds(1)).run().fitness[0]


def test_motor_values_of_the_wrong_shape_are_refused():
    with pytest.raises(IconeError, match=r"shape \(1, 2\); the task needs \(1, 1\)"):
        Rollout(Task(Robot(HOPPER), Forward()), constant(0, 0), seeds(0)).step()


def test_importing_worlds_loads_neither_mujoco_nor_numba():
    code = "import sys, icone.worlds; assert not {'mujoco', 'numba'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
