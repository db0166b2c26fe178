import numpy as np
import pytest
from worlds.small_worlds import HOPPER, Forward, constant, seeds, trials_after

from icone.errors import IconeError
from icone.worlds import Objective, Robot, Rollout, Task

TASK = Task(Robot(HOPPER), Forward(min_height=0))


class Heading(Objective):
    inputs = ("heading", "speed")

    def reset(self, trials):
        trials.input("heading")[:] = trials.draw(lambda random: random.uniform(-1, 1))

    def step(self, trials):
        trials.input("speed")[:] = 7


def test_inputs_follow_the_sensors_and_come_from_each_trials_stream():
    task = Task(Robot(HOPPER), Heading())
    assert task.sensors[-2:] == ("heading", "speed")
    rollout = Rollout(task, constant(0), seeds(1, 2, 1))
    rollout.step()
    first, second, third = rollout.trials.sensor("heading")
    assert first == third != second
    assert rollout.trials.sensors[:, -1].tolist() == [1, 1, 1]


def test_an_input_cannot_take_a_sensors_name():
    class Clash(Heading):
        inputs = ("sole",)

    with pytest.raises(IconeError, match="repeated: sole"):
        _ = Task(Robot(HOPPER), Clash()).sensors


def test_motors_are_clipped():
    assert trials_after(1, TASK, constant(5)).motor("hip/motor").tolist() == [1]


def test_velocities_are_the_rates_of_change_of_the_pose():
    rollout = Rollout(TASK.but(rate=200), constant(0.3), seeds(0))
    leg = rollout.trials.body("leg")
    for _ in range(8):
        position, rotation = leg.position.copy(), leg.rotation.copy()
        rollout.step()
    assert leg.velocity == pytest.approx((leg.position - position) * 200, abs=0.01)
    turn = leg.rotation[0] @ rotation[0].T
    assert leg.angular_velocity[0, 1] == pytest.approx(turn[0, 2] * 200, rel=0.01)
    assert abs(leg.velocity[0, 0]) > 0.05


def test_contact_forces_carry_the_weight():
    assert not trials_after(2, TASK, constant(-0.5)).body("leg").touching[0]
    lying = trials_after(400, TASK, constant(-0.5))
    torso, leg = lying.body("torso"), lying.body("leg")
    assert torso.touching[0]
    total = torso.contact_force[0] + leg.contact_force[0]
    assert total == pytest.approx([0, 0, 3 * 9.81], abs=0.3)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda trials: trials.body("trso"), "unknown body 'trso'; valid: torso"),
        (lambda trials: trials.sensor("hip"), "unknown sensor 'hip'; valid: hip/angle"),
        (lambda trials: trials.motor("knee"), "unknown motor 'knee'; valid: hip/motor"),
        (lambda trials: trials.input("sole"), "unknown input 'sole'; there are none"),
        (lambda trials: trials.stop(np.ones(2)), r"truth value per trial, shape \(2,\), not float"),
        (lambda trials: trials.metrics.update(x=np.ones((2, 3))), r"'x' takes .* not \(2, 3\)"),
        (lambda trials: setattr(trials, "fitness", [1, 2, 3]), r"fitness takes .* not \(3,\)"),
        (lambda trials: trials.body("world").touching, "contacts of 'world'; valid: torso, leg"),
    ],
)
def test_mistakes_are_explained(mistake, message):
    with pytest.raises(IconeError, match=message):
        mistake(trials_after(0, TASK, constant(0), rows=2))
