"""One neuron with a self-connection balances two poles, seeing only positions.

The benchmark of Stanley and Miikkulainen (2002), with the long pole starting at 4.5°. Its test of
generalisation is `icone score RUN --trials 625 --set start=grid`: 200 trials must balance.
"""

import icone
from icone.zoo.poles import DoublePoleWithoutVelocities

task = DoublePoleWithoutVelocities()
net = icone.Network.for_task(task)

# The task is the same to the left as to the right, so the motor needs no bias.
for sensor in task.sensors:
    net.connect(sensor, "force", 0.0)

# Its own last output is all the memory that it has.
net.connect("force", "force", 0.0)

# All trials are alike, so one is enough.
experiment = icone.Experiment(
    task,
    net,
    strategy=icone.CMAES(complete=False, deviation=1.0, restart="start"),
    trials=1,
    validation_trials=1,
    candidates=1,
    score_trials=1,
    generations=200,
    stagnation=None,
)
