import math
import pickle

import numpy as np
import pytest
from control.networks import chain, random_network, readings

from icone.control import Controller
from icone.errors import IconeError
from icone.network import models as m


def test_each_neuron_on_the_way_delays_by_one_step_unless_its_level_is_lower():
    net = chain(1.0, 1.0, 1.0)
    pulse = [[1], [0], [0], [0]]
    assert Controller(net).run(pulse)[:, 0].tolist() == [0, 0, 1, 0]
    net.edit(3, tags={"level": 1})
    net.edit(4, tags={"level": 2})
    assert Controller(net).run(pulse)[:, 0].tolist() == [1, 0, 0, 0]


def test_sensors_and_motors_are_neuron_ids():
    controller = Controller(chain(1.0, 1.0))
    assert (controller.sensors, controller.motors) == ([1], [3])


def test_run_equals_steps_whose_results_are_kept():
    controller = Controller(random_network(0, models=[m.Hebbian()]))
    steps = [controller.step(row) for row in readings(12)]
    controller.reset()
    runs = [controller.run(readings(12)[:5]), controller.run(readings(12)[5:])]
    assert np.array_equal(np.concatenate(runs), steps)


def test_an_output_that_is_set_lasts_one_step_even_without_inputs():
    net = chain(1.0, 1.0)
    net.delete(net.between(1, 2))
    net.edit(2, transfer=m.Tanh())
    controller = Controller(net)
    controller.step([0])
    controller.set_outputs({2: 0.5})
    assert controller.run([[0], [0]]).tolist() == [[0.5], [0.0]]


def test_a_copy_carries_on_by_itself():
    controller = Controller(chain(1.0, 1.0))
    controller.step([0.5])
    twin = pickle.loads(pickle.dumps(controller))
    assert twin.run([[0], [0]]).tolist() == controller.run([[0], [0]]).tolist() == [[0.5], [0]]


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda c: c.step([0, 0]), r"shape \(2,\); it must be \(1,\), for the sensors: n1"),
        (lambda c: c.step(0.5), r"shape \(\); it must be \(1,\)"),
        (lambda c: c.step([math.nan]), "sensor n1 is nan"),
        (lambda c: c.step(["left"]), "array of numbers"),
        (lambda c: c.run([0.5]), r"it must be \(steps, 1\)"),
        (lambda c: c.run([[0], [math.inf]]), "sensor n1 is inf"),
        (lambda c: c.set_outputs({7: 0.1}), "unknown neuron id 7; valid: 1, 2"),
        (lambda c: c.set_outputs({2: math.nan}), "neuron 2 cannot be nan"),
    ],
)
def test_misuse_is_named(misuse, message):
    with pytest.raises(IconeError, match=message):
        misuse(Controller(chain(1.0)))
