"""Noise, delay, pushes, terrain, and what differs from trial to trial."""

import numpy as np
import pytest
from worlds.small_worlds import HOPPER, Forward, Function, constant, seeds, trials_after
from worlds.urdfs import CROUCH, DOG

from icone import IconeError, Robot, Task
from icone.worlds import Rollout

WEIGHTLESS = HOPPER.replace('timestep="0.005"', 'timestep="0.005" gravity="0 0 0"')


def adrift(steps, rows=1, motor=-0.5, **settings):
    """At -0.5, the hopper's motor gives no torque."""
    task = Task(Robot(WEIGHTLESS, start_noise=0, **settings), Forward(), rate=100)
    return trials_after(steps, task, constant(motor), rows)


def dog(**settings):
    robot = Robot(DOG.read_text().replace('"body"', '"torso"'), pose=CROUCH, **settings)
    return Task(robot, Forward(min_height=0), steps=40, rate=50)


def test_noise_has_its_deviation_and_does_not_add_up():
    noisy = adrift(5, rows=300, sensor_noise=0.1).sensor("hip/velocity")
    assert noisy.std() == pytest.approx(0.1, rel=0.15)
    trials = adrift(5, rows=300, motor_noise=0.1)
    assert trials.physics.engine.commands.std() == pytest.approx(4 * 0.1, rel=0.15)
    assert (trials.motors == -0.5).all()


def test_a_delayed_command_arrives_that_much_later():
    engines = (adrift(steps, motor=1, action_delay=0.03).physics.engine for steps in (3, 4))
    assert [engine.commands[0, 0] for engine in engines] == [2, 6]


def test_pushes_are_level_and_come_as_hard_and_as_often_as_asked():
    velocities = adrift(1, rows=400, push=0.5, push_interval=0.04).physics.engine.joint_velocities
    speeds = np.linalg.norm(velocities[:, :2], axis=1).round(6)
    assert set(speeds) == {0, 0.5}
    assert np.mean(speeds > 0) == pytest.approx(0.25, abs=0.06)
    assert np.abs(velocities[:, :2].mean(axis=0)).max() < 0.03
    assert np.abs(velocities[:, 2]).max() < 1e-9


def test_start_poses_fill_their_ranges():
    rotation = adrift(0, rows=100, start_yaw=40).body("torso").rotation
    yaw = np.degrees(np.arctan2(rotation[:, 1, 0], rotation[:, 0, 0]))
    assert [yaw.min(), yaw.max()] == pytest.approx([-38, 38], abs=2)
    rotation = adrift(0, rows=100, start_tilt=10).body("torso").rotation
    assert 9 < np.degrees(np.arcsin(np.abs(rotation[:, 2, 0]))).max() <= 10


def test_each_trial_stands_on_other_bumps():
    paws = trials_after(25, dog(bumps=0.04), constant(*[0] * 8), 8).body("fl_paw").position[:, 2]
    assert np.ptp(paws) > 0.01
    assert (np.abs(paws - 0.04) < 0.021).all()


def test_a_slope_rises_ahead():
    rollout = Rollout(dog(slope=10), constant(*[0] * 8), seeds(0, 0))
    rollout.engine.joint_positions[:, [0, 2]] += [[1, 0.15], [2, 0.15 + 0.176]]
    rollout.run()
    (near, _, low), (far, _, high) = rollout.trials.body("hl_paw").position
    assert (high - low) / (far - near) == pytest.approx(np.tan(np.radians(10)), abs=0.01)


def test_a_factor_is_shared_by_all_elements_or_drawn_for_each_that_matches():
    def factors(key):
        task = dog(randomise={key: (0.5, 2)})
        masses = trials_after(0, task, None, 20).physics.engine.parameter("body_mass")
        return masses[:, 1:] / task.world.model().body_mass[1:]

    shared, own = factors("mass"), factors("*_paw/mass")
    assert np.ptp(shared, axis=1).max() < 1e-9
    assert 0.5 <= shared.min() < 0.8 < 1.7 < shared.max() <= 2
    assert (own != 1).all(axis=0).sum() == 4 == (own != 1).any(axis=0).sum()
    assert own[0, 3] != own[0, 6]


@pytest.mark.parametrize("attribute", ["mass", "friction", "damping", "strength"])
def test_each_attribute_reaches_the_physics(attribute):
    def end(factor):
        task = dog(randomise={attribute: (factor, factor)})
        return trials_after(20, task, constant(*[0.3] * 8)).body("torso").position[0]

    assert np.abs(end(0.2) - end(1)).max() > 1e-3


def test_a_disturbed_trial_is_the_same_in_any_batch():
    noise = {"sensor_noise": 0.05, "motor_noise": 0.05, "action_delay": 0.04, "start_yaw": 20}
    task = dog(push=0.3, push_interval=0.2, bumps=0.01, randomise={"mass": (0.8, 1.2)}, **noise)
    reflex = Function(lambda sensors: sensors[:, ::2] / 2)
    together = Rollout(task, reflex, seeds(1, 2, 3)).run().fitness
    assert len(set(together)) == 3
    assert Rollout(task, reflex, seeds(3)).run().fitness[0] == together[2]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"randomise": {"colour": (1, 2)}}, "'colour'; valid: .*friction"),
        ({"randomise": {"tail/mass": (1, 2)}}, "unknown body 'tail'"),
        ({"floating": False, "push": 1}, "fixed base cannot be pushed"),
        ({"floating": False, "start_yaw": 1}, "need a robot with a free joint"),
    ],
)
def test_a_disturbance_that_cannot_be_is_named(settings, message):
    with pytest.raises(IconeError, match=message):
        trials_after(0, dog(**settings), None)
