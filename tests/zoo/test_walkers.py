"""The walkers, and what counts as walking."""

import mujoco
import numpy as np
import pytest
from worlds.small_worlds import constant, seeds

import icone
from icone.variation.mask_test import maximal_network, search_space
from icone.worlds import Rollout
from icone.zoo.locomotion import Walk, WalkHeading
from icone.zoo.walker import walker


def resting(objective, rows=1, robot=None):
    task = icone.Task(robot or walker(4, start_noise=0), objective, steps=3, rate=50)
    return Rollout(task, constant(*[0] * len(task.motors)), seeds(*range(rows)))


def turn(rollout, roll=0.0, yaw=0.0):
    for positions, angle in zip(
        rollout.engine.joint_positions, np.broadcast_to(yaw, rollout.trials.rows), strict=True
    ):
        mujoco.mju_euler2Quat(positions[3:7], np.radians([roll, 0, angle]), "xyz")


def test_more_legs_add_no_free_parameter():
    names = "walker-4", "walker", "walker-8", "walker-20"
    spaces = [search_space(maximal_network(icone.load_experiment(n).networks[0])) for n in names]
    assert len({(space.free_weights, space.free_biases) for space in spaces}) == 1
    assert spaces[-1].synapses > 3 * spaces[1].synapses


def test_the_hexapod_learns_to_walk(tmp_path):
    quiet = {"workers": 1, "progress": False, "report": False, "settings": {"steps": 150}}
    run = icone.evolve("walker", tmp_path, seed=1, generations=5, **quiet)
    assert run.summary.champion_fitness > 0.9


def test_the_fitness_is_the_way_forward():
    rollout = resting(Walk())
    rollout.engine.joint_positions[:, :2] += [2, 1]
    outcome = rollout.run()
    assert outcome.fitness == pytest.approx([2], abs=0.01)
    assert outcome.metrics["upright"].all()


@pytest.mark.parametrize("fall", ["tilt", "height", "contact"])
def test_a_fall_ends_the_trial_and_costs_half(fall):
    # A stone at x = 2 that only the belly reaches.
    stone = '<geom pos="2 0 .06" size=".055" contype="1"/><body name="trunk"'
    stony = icone.Robot(walker(4).source().replace('<body name="trunk"', stone))
    objective = Walk(min_height={"height": 1.2, "tilt": 0}.get(fall, 0.5))
    rollout = resting(objective, robot=stony if fall == "contact" else None)
    rollout.engine.joint_positions[:, 0] += 2
    if fall == "tilt":
        rollout.engine.joint_positions[:, 2] += 1
        turn(rollout, roll=50)
    outcome = rollout.run()
    assert (outcome.steps[0], outcome.metrics["upright"][0]) == (1, 0)
    assert outcome.fitness == pytest.approx([1], abs=0.01)


def test_the_heading_input_is_the_turn_that_is_left_and_facing_it_pays():
    def after_turning(off):
        rollout = resting(WalkHeading(pace=100), rows=20)
        heading = rollout.trials.metrics["heading"]
        assert heading.min() < -45 < 45 < heading.max()
        assert rollout.trials.input("heading") == pytest.approx(np.clip(heading / 45, -1, 1))
        turn(rollout, yaw=heading - off)
        rollout.engine.joint_positions[:, :2] += rollout.trials.state["direction"]
        fitness = rollout.run().fitness
        assert rollout.trials.input("heading") == pytest.approx(off / 45, abs=0.01)
        return fitness

    assert after_turning(0) == pytest.approx(1, abs=0.01)
    assert after_turning(-20) == pytest.approx(0.5, abs=0.01)


def test_mistakes_are_named():
    with pytest.raises(icone.IconeError, match="even number of legs, at least 4, not 5"):
        walker(5)
    with pytest.raises(icone.IconeError, match=r"unknown body 'paw'; valid: .*left0/foot"):
        resting(Walk(feet=["paw"]))
