"""A small robot, and controllers simple enough to reason about."""

import numpy as np

from icone.worlds import Objective, Rollout, Trials

HOPPER = """
<mujoco>
  <option timestep="0.005"/>
  <asset><material name="red" rgba="1 0 0 1"/></asset>
  <worldbody>
    <geom name="floor" type="plane" size="0 0 1"/>
    <body name="torso" pos="0 0 .5">
      <freejoint/>
      <geom name="torso" type="box" size=".1 .1 .05" mass="2" material="red"/>
      <site name="imu"/>
      <body name="leg" pos="0 0 -.05">
        <joint name="hip" axis="0 1 0" range="-30 60" damping=".5"/>
        <geom name="leg" type="capsule" fromto="0 0 0 .02 0 -.38" size=".03" mass="1"/>
        <site name="sole" pos=".02 0 -.38" size=".05"/>
      </body>
    </body>
  </worldbody>
  <actuator><motor joint="hip" ctrlrange="-2 6"/></actuator>
  <sensor>
    <accelerometer name="imu" site="imu"/>
    <touch name="sole" site="sole" cutoff="200"/>
  </sensor>
</mujoco>
"""


class Forward(Objective):
    min_height: float = 0.2

    def step(self, trials: Trials) -> None:
        torso = trials.body("torso").position
        trials.fitness[:] = torso[:, 0]
        trials.stop(torso[:, 2] < self.min_height)


class Function:
    """Controllers whose motors are a function of the sensors."""

    def __init__(self, function):
        self.function = function

    def step(self, sensors, active):
        return self.function(sensors)


def constant(*motors):
    return Function(lambda sensors: np.tile(np.array(motors, float), (len(sensors), 1)))


def seeds(*numbers):
    return [np.random.SeedSequence(number) for number in numbers]


def trials_after(steps, task, controllers, rows=1):
    rollout = Rollout(task, controllers, seeds(*range(rows)))
    for _ in range(steps):
        rollout.step()
    return rollout.trials
