"""The A-Series humanoid steps from foot to foot, in time with its own swaying.

Section 7.2 of the thesis, with the variants of 7.2.5.
"""

import icone
from icone.zoo.humanoid import DRIVES, FORWARDS, March, Marching, humanoid_mask

drive = icone.setting("drive", "acceleration", "What gives the rhythm.", choices=DRIVES)
high_steps = icone.setting("high_steps", False, "Whether it may bend its legs, for height.")

robot = March().world.but(foot_sensors=drive == "feet", gyroscope=drive == "gyroscope")
task = March(robot, Marching(delta=50.0) if high_steps else Marching(), steps=400)
net = humanoid_mask(task, FORWARDS if high_steps else (), drive)

# Short trials tell which network steps at all, and long ones which keeps it up.
longer = {"steps": 1500, "validation_steps": 3000, "validation_trials": 4}
experiment = icone.Experiment(
    task,
    net,
    strategy=icone.CMAES(),
    population=20,
    trials=1,
    validation_trials=1,
    generations=50,
    score_steps=3000,
    schedule=[icone.Change(generation=10, fitness=3, set=longer, comment="lasting steps")],
)
