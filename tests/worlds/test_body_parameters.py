from functools import partial

import numpy as np
import pytest
from worlds.small_worlds import HOPPER, Forward, constant, seeds

from icone.errors import IconeError
from icone.network import Network
from icone.worlds import Robot, Rollout, SignalTask, Task, Trials, record

SERVO = HOPPER.replace('<motor joint="hip" ctrlrange="-2 6"/>', '<position joint="hip" kp="9"/>')
PAIR = """
<mujoco>
  <worldbody>
    <geom type="plane" size="0 0 1"/>
    <body name="torso" pos="0 0 .3">
      <joint name="spin" axis="0 1 0"/>
      <geom name="left" size=".1" pos="-.2 0 0"/>
      <geom name="right" size=".10" pos=".2 0 0"/>
    </body>
    <body pos="1 0 .5"><freejoint/><geom name="rod" type="capsule" size=".03 .1"/></body>
  </worldbody>
  <actuator><motor joint="spin"/></actuator>
</mujoco>
"""


class Spring(SignalTask):
    motors = ("force",)
    body_parameters = {"mass": (2.0, 1.0, 4.0), "stiffness": (1.0, 0.5, 3.0)}
    steps: int = 3

    def step(self, trials: Trials) -> None:
        trials.fitness = trials.body_parameter("stiffness") / trials.body_parameter("mass")


def test_a_signal_task_reads_each_rows_values():
    assert Rollout(Spring(), constant(0), seeds(0)).run().fitness == 0.5
    outcome, _ = record(Spring(), constant(0), seeds(0, 0), body=[[1, 3], [4, 1]])
    assert outcome.fitness.tolist() == [3, 0.25]
    assert Network.for_task(Spring()).neuron("mass").bias == 2


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ([2, 1], r"shape \(1, 2\), not \(2,\)"),
        ([[2, 9]], "stiffness cannot be 9; valid: 0.5 to 3"),
        ([[np.nan, 1]], "mass cannot be nan"),
    ],
)
def test_bad_values_are_refused(body, message):
    with pytest.raises(IconeError, match=message):
        Rollout(Spring(), constant(0), seeds(0), body)


def positions(engine, robot, body=None, rows=1):
    task = Task(robot, Forward(min_height=-1), steps=60, engine=engine)
    return record(task, constant(0.3), seeds(*[5] * rows), body)[1].geom_positions


@pytest.mark.parametrize(
    ("mjcf", "name", "start", "value", "old", "new"),
    [
        (HOPPER, "torso/mass", 2, 5, 'mass="2"', 'mass="5"'),
        (HOPPER, "torso/size_x", 0.1, 0.3, 'size=".1 .1 .05"', 'size=".3 .1 .05"'),
        (HOPPER, "torso/pos_z", 0.5, 0.7, 'pos="0 0 .5"', 'pos="0 0 .7"'),
        (HOPPER, "leg/radius", 0.03, 0.06, 'size=".03"', 'size=".06"'),
        (HOPPER, "leg/length", 0.38053, 0.5 * 0.1448**0.5, '0 .02 0 -.38"', '0 .01 0 -.19"'),
        (HOPPER, "leg/friction", 1, 3, 'mass="1"', 'mass="1" friction="3"'),
        (HOPPER, "hip/damping", 0.5, 2, 'damping=".5"', 'damping="2"'),
        (HOPPER, "hip/stiffness", 0, 4, 'damping=".5"', 'damping=".5" stiffness="4"'),
        (SERVO, "hip/gain", 9, 3, 'kp="9"', 'kp="3"'),
        (PAIR, "right/radius", 0.1, 0.15, 'size=".10"', 'size=".15"'),
        (PAIR, "rod/length", 0.2, 0.8, 'size=".03 .1"', 'size=".03 .4"'),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 15 else "",
)
@pytest.mark.parametrize("engine", ["mujoco", "planar"])
def test_a_row_moves_as_a_model_compiled_with_its_value(engine, mjcf, name, start, value, old, new):
    robot = Robot(mjcf, evolving={name: (min(start, value) * 0.9, 10)})
    own = robot.body_parameters()[name][0]
    assert own == pytest.approx(start, abs=1e-5)

    moved = partial(positions, engine)
    both = moved(robot, [[own], [value]], rows=2)
    np.testing.assert_allclose(both[:, 1:], moved(Robot(mjcf.replace(old, new))), atol=1e-5)
    np.testing.assert_allclose(both[:, :1], moved(Robot(mjcf)), atol=1e-5)
    np.testing.assert_array_equal(both[:, :1], moved(robot))
    assert np.abs(both[:, 0] - both[:, 1]).max() > 1e-3


@pytest.mark.parametrize(
    ("evolving", "message"),
    [
        ({"hip/dampening": (0, 1)}, "'hip/dampening'; valid: hip/damping"),
        ({"torso/length": (0.1, 1)}, "'torso/length'; valid: leg/length"),
        ({"torso/mass": (0, 3)}, "cannot start at 0"),
        ({"torso/mass": (3, 4)}, "3 to 4, must hold the model's 2"),
        ({"torso/mass": (2, 2)}, "two different ends"),
    ],
)
def test_a_bad_choice_is_explained(evolving, message):
    with pytest.raises(IconeError, match=message):
        Robot(HOPPER, evolving=evolving).body_parameters()


def test_without_body_parameters_all_rows_share_one_model():
    task = Task(Robot(HOPPER), Forward())
    assert task.body_parameters == {}
    engine = Rollout(task, constant(0), seeds(0, 1), np.zeros((2, 0))).engine
    assert engine.parameter("body_mass").strides[0] == 0
