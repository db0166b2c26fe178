"""Robots to derive masks from, and the mirror that a mask claims."""

import importlib.util
import os
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import icone
from icone.constraints import Mirror
from icone.zoo.locomotion import WalkHeading
from icone.zoo.walker import walker

# A waist, a tail, turned frames, a reversed gear, tendons, and sensors on and beside the plane.
LIZARD = """
<mujoco>
  <default>
    <joint range="-40 40" damping=".05" armature=".01"/><geom size=".02"/>
    <motor ctrlrange="-.3 .3"/>
  </default>
  <worldbody>
    <geom type="plane" size="0 0 1"/>
    <body name="a" pos="0 2 .2">
      <freejoint/><geom type="box" size=".1 .05 .03"/>
      <site name="imu" pos=".05 0 0" euler="0 0 90"/>
      <site name="ray0" pos=".11 0 0" zaxis="1 1 -1"/>
      <site name="ray1" pos=".11 0 0" zaxis="1 -1 -1"/>
      <body name="b" pos="-.12 0 0">
        <joint name="twist" axis="1 0 0"/><joint name="bend" axis="0 1 0" range="-10 50"/>
        <geom type="capsule" fromto="0 0 0 -.2 0 0"/>
        <body name="c" pos="-.2 0 0">
          <joint name="wag" axis="0 0 -1"/><geom type="capsule" fromto="-.05 0 0 -.2 0 0"/>
        </body>
        <body name="d" pos="-.15 .06 0">
          <joint name="p" axis="1 1 0" range="-10 50"/><site name="toe0" pos="0 .1 -.15"/>
          <geom type="capsule" fromto="0 0 0 0 .1 -.15"/>
        </body>
        <body name="e" pos="-.15 -.06 0" euler="0 0 180">
          <joint name="q" axis="-1 1 0" range="-50 10"/><site name="toe1" pos="0 .1 -.15"/>
          <geom type="capsule" fromto="0 0 0 0 .1 -.15"/>
        </body>
      </body>
      <body name="f" pos=".05 .08 0">
        <joint name="r" type="slide" axis="0 1 -1" range="-.02 .05"/>
        <geom type="capsule" fromto="0 0 0 0 .1 -.15"/>
      </body>
      <body name="g" pos=".05 -.08 0">
        <joint name="s" type="slide" axis="0 1 1" range="-.05 .02"/>
        <geom type="capsule" fromto="0 0 0 0 -.1 -.15"/>
      </body>
    </body>
  </worldbody>
  <tendon>
    <fixed name="pull0"><joint joint="r" coef="1"/></fixed>
    <fixed name="pull1"><joint joint="s" coef="1"/></fixed>
  </tendon>
  <actuator>
    <motor joint="twist"/><motor joint="bend"/><motor joint="wag"/>
    <motor joint="p"/><motor joint="q" gear="-1"/>
    <motor name="u" tendon="pull0" gear="40"/><motor name="v" tendon="pull1" gear="40"/>
  </actuator>
  <sensor>
    <gyro name="gyro" site="imu"/><accelerometer name="felt" site="imu"/>
    <framezaxis name="up" objtype="site" objname="imu"/><framequat objtype="xbody" objname="a"/>
    <rangefinder name="eye0" site="ray0" cutoff="30"/>
    <rangefinder name="eye1" site="ray1" cutoff="30"/>
    <touch site="toe0"/><touch site="toe1"/>
    <velocimeter name="swing0" site="toe0"/><velocimeter name="swing1" site="toe1"/>
    <actuatorfrc actuator="u"/><actuatorfrc actuator="v"/><jointvel joint="wag"/>
  </sensor>
</mujoco>
"""


@cache
def robot(name):
    """A walker by its number of legs, the lizard, the A1, or one of Gymnasium's."""
    if isinstance(name, int):
        return walker(name)
    if name == "lizard":
        return icone.Robot(LIZARD, trunk_sensors=True)
    if name == "a1":
        if not (file := os.environ.get("ICONE_A1_URDF")):
            pytest.skip("set ICONE_A1_URDF to the a1.urdf in the pybullet package's data")
        return icone.Robot(file, trunk_sensors=True)
    if not (package := importlib.util.find_spec("gymnasium")):
        pytest.skip("needs Gymnasium's model files")
    file = Path(package.origin).parent / f"envs/mujoco/assets/{name}.xml"
    return icone.Robot(file, trunk_sensors=True)


def walking(world):
    return icone.Task(world, WalkHeading(), rate=50)


def members(net, module):
    neurons = (net.neurons[id] for id in net.module(module).neurons)
    return [neuron.name for neuron in neurons if neuron.role != "hidden"]


def claimed_mirror(net, names):
    """The matrix that turns the robot's values of these neurons into their mirror image."""
    partner = {}
    for attached in net.constraints.values():
        if isinstance(attached.constraint, Mirror):
            for copy, master in attached.constraint.pairs:
                partner |= {net.label(copy): net.label(master), net.label(master): net.label(copy)}
    reversing = members(net, "reversing") if net.find("reversing") else []
    matrix = np.zeros((len(names), len(names)))
    for row, name in enumerate(names):
        other = partner.get(name, name)
        flips = sum("flip" in net.neuron(end).tags for end in (name, other))
        matrix[row, names.index(other)] = (-1) ** (flips + (name in reversing))
    return matrix
