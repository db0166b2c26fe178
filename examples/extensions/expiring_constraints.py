"""Two cloned legs drift apart once their constraint expires, and so make up for a weak motor."""

import icone
from icone.constraints import Clone
from icone.variation import Expire

QUIET = {"progress": False, "report": False, "workers": 1}


class Limp(icone.SignalTask):
    """Each leg is to push with a third of its load, but the right motor is half as strong."""

    sensors = ["left/load", "right/load"]
    motors = ["left/push", "right/push"]
    steps: int = 20

    def step(self, trials):
        error = trials.motors * [1.0, 0.5] - trials.sensors / 3
        trials.fitness -= (error**2).sum(axis=1) / self.steps
        for name in self.sensors:
            trials.sensor(name)[:] = trials.uniform(-1, 1)


net = icone.Network.for_task(Limp())
left, right = net.add_module("left", "left/*"), net.add_module("right", "right/*")
net.constrain(right, Clone(left), name="twins")
net.connect("left/load", "left/push", 0.0, protect_existence=True)


def evolve(**settings):
    experiment = icone.Experiment(
        Limp(), net, population=30, generations=25, preset="thesis", **settings
    )
    return icone.evolve(experiment, settings={"change_weight.probability": 0.5}, **QUIET)


def gains(net):
    return [net.synapse(f"{leg}/load->{leg}/push").weight for leg in ("left", "right")]


kept = evolve()
dropped = evolve(schedule=[icone.Change(generation=8, drop="twins")])
expired = evolve(variation=icone.Variation(operators=[Expire("twins", generation=7, rate=0.05)]))

for name, run in ("kept", kept), ("dropped in all", dropped), ("expired one by one", expired):
    left_gain, right_gain = gains(run.champion)
    error = -run.summary.champion_fitness
    print(f"Clone {name}: gains {left_gain:.2f} and {right_gain:.2f}, error {error:.5f}")
    assert all(len(set(gains(run.network(7, number)))) == 1 for number in range(30))
    if run is kept:
        assert left_gain == right_gain
    else:
        assert right_gain > 1.5 * left_gain
        assert error < -kept.summary.champion_fitness / 4
