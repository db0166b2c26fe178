"""A closed chain evolves the length of its plates, and its clones keep them all equal."""

import icone
from icone.constraints import Clone
from icone.zoo.chain import ClosedChain

QUIET = {"progress": False, "report": False, "workers": 1}


class StandTall(icone.Objective):
    """The plate opposite the first is to end the trial at this height."""

    height: float = 0.38

    def step(self, trials):
        trials.fitness = -abs(trials.body("plate5").position[:, 2] - self.height)


def evolve(chain):
    task = icone.Task(chain, StandTall(), steps=30)
    net = icone.Network.for_task(task)
    plates = [net.add_module(f"plate{i}", f"plate{i}/*") for i in range(10)]
    net.constrain(plates[1:], Clone(plates[0]))
    net.set("plate0/torque", bias=1.0)
    experiment = icone.Experiment(
        task, net, population=16, trials=1, generations=12, preset="thesis"
    )
    return icone.evolve(experiment, settings={"change_bias.probability": 0.5}, **QUIET)


fixed = evolve(ClosedChain(plates=10, sensors=["angle"]))
grown = evolve(ClosedChain(plates=10, sensors=["angle"], evolving=["length"]))

champion = grown.champion
lengths = {champion.neuron(f"plate{i}/length").bias for i in range(10)}
fixed_miss, grown_miss = -fixed.summary.champion_fitness, -grown.summary.champion_fitness
print(f"Plates of 0.100 m miss the height by {fixed_miss:.3f} m")
print(f"Evolved plates of {min(lengths):.3f} to {max(lengths):.3f} m miss it by {grown_miss:.3f} m")
assert len(lengths) == 1
assert min(lengths) > 0.12
assert grown_miss < fixed_miss / 5
