"""Six weights balance two poles on a cart for half an hour.

The benchmark of Stanley and Miikkulainen (2002), with the long pole starting at 4.5°.
"""

import icone
from icone.zoo.poles import DoublePole

task = DoublePole()
net = icone.Network.for_task(task)

# The task is the same to the left as to the right, so the motor needs no bias.
for sensor in task.sensors:
    net.connect(sensor, "force", 0.0)

# All trials are alike, so one is enough.
experiment = icone.Experiment(
    task,
    net,
    strategy=icone.CMAES(complete=False, deviation=1.0, restart="start"),
    trials=1,
    validation_trials=1,
    candidates=1,
    score_trials=1,
    target=task.steps,
    generations=500,
    stagnation=None,
)
