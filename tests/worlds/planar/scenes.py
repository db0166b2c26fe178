"""Small models, and running them on either engine."""

import numpy as np

from icone.worlds import Robot
from icone.worlds.mujoco_engine import MujocoEngine
from icone.worlds.planar import PlanarEngine

FLOOR = '<geom name="floor" type="plane" size="0 0 1"/>'

# Every shape, joint, closure, actuator and sensor that the engine knows.
MENAGERIE = """
<mujoco>
  <option timestep=".004" integrator="implicitfast" impratio="2"/>
  <default><joint axis="0 1 0" damping=".05" armature=".002"/><geom friction=".7"/></default>
  <worldbody>
    <geom name="floor" type="plane" size="0 0 1" zaxis=".05 0 1"/>
    <geom name="step" type="box" pos=".35 0 0" size=".1 1 .06" euler="0 -10 0"/>
    <geom name="stone" pos="-.4 0 .02" size=".05" condim="1" priority="1"/>
    <body name="torso" pos="0 0 .32" euler="0 0 180">
      <freejoint name="root"/>
      <geom name="torso" type="box" size=".2 .1 .03" mass="2"/>
      <site name="imu" pos=".1 0 .03" euler="20 30 40"/>
      <body name="head" pos=".1 0 .08"><geom name="head" size=".04" mass=".3"/></body>
      <body name="thigh" pos="-.2 0 0">
        <joint name="hip" range="-40 40" stiffness="2" springref="10"/>
        <geom name="thigh" type="capsule" fromto="0 0 0 -.08 0 -.12" size=".02" mass=".3"/>
        <body name="shin" pos="-.08 0 -.12">
          <joint name="knee" type="slide" axis="0 0 -1" range="0 .05" stiffness="100" damping="5"/>
          <geom name="shin" pos="0 0 -.05" size=".03" mass=".2" solref="-4000 -60" margin=".002"/>
          <site name="sole" pos="0 0 -.06" size=".04"/>
        </body>
      </body>
      <body name="wheel" pos=".2 0 -.15">
        <joint name="axle"/>
        <geom name="wheel" type="cylinder" zaxis="0 1 0" size=".08 .02" mass=".4" condim="4"/>
      </body>
      <body name="crank" pos="-.1 0 .1">
        <joint name="crank" axis="0 -1 0"/>
        <inertial pos="0 0 .02" mass=".1" diaginertia="1e-4 2e-4 1.5e-4" euler="30 0 20"/>
        <body name="rod" pos="0 0 .05">
          <joint name="rod"/>
          <inertial pos="-.05 0 -.1" mass=".1" diaginertia="3e-4 3e-4 3e-4"/>
        </body>
      </body>
    </body>
  </worldbody>
  <equality><connect name="pin" body1="rod" body2="thigh" anchor="-.14 0 -.21"/></equality>
  <actuator>
    <position name="hip" joint="hip" kp="20" kv=".5" forcerange="-4 4" ctrlrange="-.8 .8"/>
    <motor name="knee" joint="knee" gear="20"/>
    <velocity name="axle" joint="axle" kv=".05" gear="2"/>
  </actuator>
  <sensor>
    <accelerometer site="imu"/><gyro site="imu" cutoff="1"/><velocimeter site="imu"/>
    <touch site="sole"/><jointpos joint="knee"/><jointvel joint="hip"/>
    <actuatorfrc actuator="hip"/><actuatorpos actuator="axle"/><actuatorvel actuator="knee"/>
    <framepos objtype="site" objname="sole"/><framezaxis objtype="xbody" objname="wheel"/>
    <framelinvel objtype="body" objname="rod"/><frameangvel objtype="geom" objname="thigh"/>
    <framelinacc objtype="site" objname="imu"/>
  </sensor>
</mujoco>
"""


def scene(bodies, option='timestep=".002"', rest=""):
    return f"<mujoco><option {option}/><worldbody>{bodies}</worldbody>{rest}</mujoco>"


def planar(source, rows=1, period=0.01):
    return PlanarEngine(Robot(source, servos=False).model(), rows, period)


def both(source, rows=1, period=0.01):
    return planar(source, rows, period), MujocoEngine(
        Robot(source, servos=False).model(), rows, period
    )


def run(engine, steps):
    """Joint positions and velocities after each step."""
    active, states = np.ones(len(engine.commands), bool), []
    assert engine.start() is None
    for _ in range(steps):
        assert engine.step(active) is None
        states.append((engine.joint_positions.copy(), engine.joint_velocities.copy()))
    return map(np.array, zip(*states, strict=True))


class Neighbours:
    """Each plate's two motors hear its own angle and its neighbours'. Weights are [rows, 2, 4]."""

    def __init__(self, weights):
        self.weights = np.asarray(weights, float)

    def step(self, sensors, active):
        heard = [1, sensors, np.roll(sensors, 1, axis=1), np.roll(sensors, -1, axis=1)]
        sums = sum(np.expand_dims(x, -1) * self.weights[:, None, :, k] for k, x in enumerate(heard))
        return (sums / np.sqrt(1 + sums**2)).reshape(len(sensors), -1)
