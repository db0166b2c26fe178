"""A walking machine with any number of legs (thesis 9.4.3)."""

from typing import Any

from icone.errors import IconeError
from icone.evolution import CMAES
from icone.worlds import Robot

SPACING = 0.22
"""The distance between two pairs of legs, in metres. Their feet cannot meet within it."""

WALKER_SETTINGS: dict[str, Any] = {
    "strategy": CMAES(),
    "trials": 1,
    "validation_trials": 3,
    "candidates": 1,
    "generations": 40,
}
"""For `Experiment`. A walker's trials differ little, so one tells enough."""

_MODEL = """
<mujoco model="walker">
  <compiler angle="radian"/>
  <option timestep="0.01" integrator="implicitfast"/>
  <default>
    <geom contype="0" conaffinity="1" rgba=".35 .4 .5 1"/>
    <joint damping=".1" armature=".01"/>
    <position kp="12" forcerange="-4 4" inheritrange="1"/>
  </default>
  <worldbody>
    <geom name="floor" type="plane" size="0 0 1" contype="1" rgba=".8 .8 .8 1"/>
    <body name="trunk" pos="0 0 .14">
      <freejoint/>
      <geom type="box" size="{half_length:g} .07 .03" mass="{mass:g}" rgba=".9 .55 .2 1"/>
      {legs}
    </body>
  </worldbody>
  <actuator>{servos}</actuator>
</mujoco>
"""
_LEG = """
      <body name="{name}" pos="{x:g} {hip:g} 0">
        <joint name="{name}/swing" axis="0 0 1" range="-.45 .45"/>
        <joint name="{name}/lift" axis="1 0 0" range="-.35 .35"/>
        <geom type="capsule" fromto="0 0 0 0 {knee:g} .02" size=".012" mass=".06"/>
        <geom type="capsule" fromto="0 {knee:g} .02 0 {foot:g} -.1" size=".01" mass=".04"/>
        <body name="{name}/foot" pos="0 {foot:g} -.12">
          <geom type="sphere" size=".02" mass=".02" rgba=".15 .15 .2 1"/>
        </body>
      </body>"""
_SERVOS = '<position joint="{name}/swing"/><position joint="{name}/lift"/>'


def walker(legs: int = 6, **settings: Any) -> Robot:
    """A stiff trunk on legs that each swing and lift, by two servos. `settings` go to `Robot`."""
    if type(legs) is not int or legs < 4 or legs % 2:
        raise IconeError(f"a walker has an even number of legs, at least 4, not {legs!r}")
    pairs = legs // 2
    parts = [
        {"name": f"{side}{pair}", "x": SPACING * ((pairs - 1) / 2 - pair)}
        | {"hip": 0.07 * y, "knee": 0.14 * y, "foot": 0.19 * y}
        for side, y in (("left", 1), ("right", -1))
        for pair in range(pairs)
    ]
    model = _MODEL.format(
        half_length=SPACING * pairs / 2,
        mass=0.7 * pairs,
        legs="".join(_LEG.format(**part) for part in parts),
        servos="".join(_SERVOS.format(**part) for part in parts),
    )
    return Robot(model, **{"trunk_sensors": True, "start_noise": 0.05, **settings})
