import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pydantic import Field
from worlds.small_worlds import Function, constant, seeds

from icone.declared import from_data, to_data
from icone.errors import IconeError
from icone.network import Network
from icone.worlds import AnyTask, Rollout, SignalTask, Trials, record


class Follow(SignalTask):
    sensors = ["signal"]
    motors = ("out",)
    steps: int = 300
    noise: float = 0.1

    def reset(self, trials: Trials) -> None:
        trials.sensor("signal")[:] = trials.uniform(-0.5, 0.5)

    def step(self, trials: Trials) -> None:
        signal = trials.sensor("signal")
        trials.fitness -= (trials.motor("out") - signal) ** 2
        signal += trials.normal(0.0, self.noise)
        trials.metrics["last"] = signal


def test_it_is_a_task(tmp_path):
    task = Follow()
    assert isinstance(task, AnyTask)
    assert (task.sensors, task.motors, task.body_parameters) == (("signal",), ("out",), {})
    assert [neuron.name for neuron in Network.for_task(task).neurons.values()] == ["signal", "out"]
    assert task.bundled(tmp_path) is task
    assert task.verdict({}) == ""
    assert from_data(to_data(task.but(steps=7))) == Follow(steps=7)


def test_motors_answer_the_sensors_of_the_same_step():
    perfect = Rollout(Follow(), Function(lambda sensors: sensors), seeds(1, 2)).run()
    assert perfect.fitness.tolist() == [0, 0]
    assert perfect.steps.tolist() == [300, 300]
    assert (Rollout(Follow(), constant(0), seeds(1, 2)).run().fitness < -1).all()


def test_a_trial_is_independent_of_its_neighbours():
    among = Rollout(Follow(), constant(0), seeds(1, 2, 3, 2)).run().fitness
    alone = Rollout(Follow(), constant(0), seeds(2)).run().fitness
    assert among[1] == among[3] == alone[0] != among[0]


def test_random_numbers_follow_their_distributions():
    trials = Trials(Follow(), seeds(1, 2))
    uniform = np.array([trials.uniform(2, np.array([3, 6])) for _ in range(2000)])
    normal = np.array([trials.normal(1, 3) for _ in range(2000)])
    np.testing.assert_allclose([uniform.min(0), uniform.max(0)], [[2, 2], [3, 6]], atol=0.02)
    np.testing.assert_allclose([normal.mean(), normal.std()], [1, 3], atol=0.15)
    assert len(np.unique(normal)) == normal.size


def test_a_recording_has_clipped_signals_and_no_geometry(tmp_path):
    _, recording = record(Follow(noise=5, steps=20), constant(0.5), seeds(1, 2))
    assert recording.sensors.shape == recording.motors.shape == (20, 2, 1)
    assert np.abs(recording.sensors).max() == 1
    assert recording.body_names == recording.geom_names == ()
    assert recording.geom_positions.shape == (20, 2, 0, 3)
    recording.save(tmp_path / "signals.npz")


def test_names_may_depend_on_settings():
    class Wide(Follow):
        width: int = 2

        @property
        def motors(self):
            return [f"out{index}" for index in range(self.width)]

    assert Trials(Wide(width=3), seeds(1)).motor_names == ("out0", "out1", "out2")


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ({"motors": "out"}, r"list of names, such as \['out'\]"),
        ({"motors": ()}, "no motors"),
        ({"motors": ("signal",)}, "repeated: signal"),
        ({"body_parameters": {"mass": (1, 2, 3)}}, r"mass cannot be \(1, 2, 3\)"),
    ],
)
def test_bad_names_are_refused(names, message):
    with pytest.raises(IconeError, match=message):
        type("Bad", (Follow,), {"__module__": __name__, **names})()


def test_it_has_no_bodies():
    with pytest.raises(IconeError, match="without a robot"):
        Rollout(Follow(), constant(0), seeds(1)).trials.body("torso")


def test_it_never_loads_mujoco():
    code = (
        "from worlds.test_signal_task import *; record(Follow(), constant(0), seeds(1));"
        "assert 'mujoco' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[1])


class Misspelt(Follow):
    def step(self, trials):
        trials.fitnes = trials.motor("out")


class Returning(Follow):
    def step(self, trials):
        return trials.motor("out")


@pytest.mark.parametrize(
    ("task", "message"),
    [
        (Misspelt(), "trials has no 'fitnes'"),
        (Returning(), "Returning.step returns a value"),
    ],
)
def test_a_task_that_would_score_nothing_is_refused(task, message):
    with pytest.raises(IconeError, match=message):
        Rollout(task, constant(0), seeds(1)).run()


def test_a_field_with_a_default_of_its_own_keeps_its_bounds():
    class Slow(Follow):
        steps: int = Field(default=5, le=10)
        rate: int = 0

    for wrong, message in ({"steps": 0}, "steps cannot be 0"), ({"steps": 11}, "equal to 10"):
        with pytest.raises(IconeError, match=message):
            Slow(rate=1, **wrong)
    with pytest.raises(IconeError, match="rate cannot be 0: it should be greater than 0"):
        Slow()
    assert Slow.model_fields["steps"].description == "Control steps in a trial."
