import pytest
from small_experiments import Echo
from worlds.small_worlds import HOPPER, Forward
from worlds.urdfs import CROUCH, DOG

from icone import Robot, Task
from icone.analysis.rest_trial import rest_trial


def trial(min_height=0.0, **settings):
    class Stay(Forward):
        def step(self, trials):
            trials.stop(trials.body("body").position[:, 2] < min_height)

    return rest_trial(Task(Robot(DOG, **{"pose": CROUCH} | settings), Stay(), steps=100, rate=50))


@pytest.mark.parametrize(
    ("settings", "stands", "remark"),
    [
        ({}, True, "stands, for all of 2 s. No sensor saturates."),
        ({"floating": False}, True, "base is fixed"),
        ({"min_height": 1}, True, "The objective stops that trial after 0.02 s."),
        ({"servo_strength": 0.02}, False, "it is in contact at"),
        ({"pose": {"f?_hip": 0, "h?_hip": 2, "*_knee": -0.3}}, False, "does not stand"),
        ({"sensor_ranges": {"fl_knee/angle": (0, 1)}}, True, "sensor_ranges: fl_knee/angle."),
    ],
)
def test_it_tells_whether_the_robot_stands_and_what_saturates(settings, stands, remark):
    found = trial(**settings)
    assert found.data()["stands"] == stands
    assert remark in " ".join(found.remarks())


def test_a_touch_sensor_that_feels_nothing_is_not_saturated():
    found = rest_trial(Task(Robot(HOPPER), Forward(), steps=3))
    assert "sole" not in found.saturated


def test_a_task_without_a_robot_has_no_result():
    assert rest_trial(Echo()) is None
