"""Settings change by generation, fitness and network size, and a run stops at its target."""

import numpy as np

import icone

QUIET = {"progress": False, "report": False, "workers": 1}


class Mix(icone.SignalTask):
    """Match a blend of four signals. The fitness is the number of correct decimal places."""

    sensors = ["a", "b", "c", "d"]
    motors = ["blend"]
    steps: int = 20

    def step(self, trials):
        wanted = np.tanh(trials.sensors @ [1.5, -2.0, 1.0, -1.0])
        trials.metrics["error"] += abs(trials.motor("blend") - wanted) / self.steps
        trials.fitness = -np.log10(trials.metrics["error"] + 1e-9)
        for name in self.sensors:
            trials.sensor(name)[:] = trials.uniform(-0.5, 0.5)


net = icone.Network.for_task(Mix())
net.protect("blend", "outgoing")
coarse = icone.Experiment(
    Mix(), net, population=60, generations=60, target=2.7, preset="thesis"
).with_settings({"add_neuron.probability": 0, "add_bias.probability": 0})
rates = {"add_synapse.probability": 0.3, "change_weight.probability": 0.5}
coarse = coarse.changed(rates | {"change_weight.deviation": 0.5})
schedule = [
    icone.Change(synapses=4, set={"remove_synapse.probability": 0}),
    icone.Change(fitness=1.3, set={"change_weight.deviation": 0.05}),
    icone.Change(fitness=2.0, set={"change_weight.deviation": 0.01}),
    icone.Change(generation=5, set={"population": 40}),
]

constant = icone.evolve(coarse, **QUIET)
champions = []
scheduled = icone.evolve(
    coarse.but(schedule=schedule), on_generation=lambda g: champions.append(g.champion), **QUIET
)

made = {change["description"]: change["generation"] for change in scheduled.changes()}
for description, generation in made.items():
    print(f"Generation {generation}: {description}")
for name, summary in ("Constant", constant.summary), ("Scheduled", scheduled.summary):
    places, count = summary.champion_fitness, summary.generations
    print(f"{name}: {places:.1f} places after {count} generations; {summary.stopped}")

# A change is made just after the first generation that meets its condition.
complete = [len(champion.net.synapses) >= 4 for champion in champions]
assert made["remove_synapse.probability=0"] == complete.index(True) + 1
close = [champion.fitness >= 1.3 for champion in champions]
assert made["change_weight.deviation=0.05"] == close.index(True) + 1
assert [len(scheduled.individuals(generation)) for generation in (4, 5)] == [60, 40]

assert champions[-2].fitness < coarse.target <= champions[-1].fitness
assert scheduled.summary.evaluations < constant.summary.evaluations / 2
