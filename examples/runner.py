"""A two-legged robot is to get far on little effort. Left alone, it tends to learn to topple over.

`docs/steering-tutorial.md` leads it out of that.
"""

import icone
from icone.worlds import Robot

LEG = """
<body name="{name}_thigh" pos="{x} 0 0">
  <joint name="{name}_hip" range="-60 60"/>
  <geom fromto="0 0 0 -.08 0 -.18" mass=".4"/>
  <body name="{name}_shin" pos="-.08 0 -.18">
    <joint name="{name}_knee" range="-60 60"/>
    <geom fromto="0 0 0 .08 0 -.18" mass=".3"/>
  </body>
</body>
"""
MODEL = f"""
<mujoco model="runner">
  <option timestep="0.01" integrator="implicitfast"/>
  <default>
    <geom type="capsule" size=".03" contype="0" conaffinity="1" rgba=".35 .4 .5 1"/>
    <joint axis="0 1 0" stiffness="15" damping=".6" armature=".02"/>
    <motor ctrlrange="-1 1" gear="12"/>
  </default>
  <worldbody>
    <geom type="plane" size="0 0 1" contype="1" rgba=".8 .8 .8 1"/>
    <body name="torso" pos="0 0 .4">
      <freejoint/>
      <geom fromto="-.35 0 0 .35 0 0" size=".06" mass="4" rgba=".9 .55 .2 1"/>
      {LEG.format(name="front", x=0.3)}
      {LEG.format(name="back", x=-0.3)}
    </body>
  </worldbody>
  <actuator>
    <motor joint="front_hip"/><motor joint="front_knee"/>
    <motor joint="back_hip"/><motor joint="back_knee"/>
  </actuator>
</mujoco>
"""


class Thrifty(icone.Objective):
    """The distance that the robot covers, less the price of its effort."""

    price: float = 0.4
    """In metres, for one motor at full power for one second."""

    def step(self, trials: icone.Trials) -> None:
        trials.metrics["effort"] += (trials.motors**2).sum(axis=1) * trials.dt
        trials.metrics["distance"] = trials.body("torso").position[:, 0]
        trials.fitness[:] = trials.metrics["distance"] - self.price * trials.metrics["effort"]


task = icone.Task(Robot(MODEL), Thrifty(), steps=200, rate=50, engine="planar")
net = icone.Network.for_task(task)
experiment = icone.Experiment(
    task, net, strategy="cmaes", trials=1, validation_trials=3, generations=120, stagnation=None
)

if __name__ == "__main__":
    print(f"The robot has {len(task.sensors)} sensors and {len(task.motors)} motors.")
