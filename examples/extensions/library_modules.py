"""Evolution takes a gate from the library: for a placeholder, in exchange, and by insertion."""

import numpy as np

import icone

QUIET = {"progress": False, "report": False, "workers": 1}
library = icone.Library()
GATES = [library[name] for name in ("and", "or", "xor")]


class Differ(icone.SignalTask):
    """Say whether two signs differ. Each pair is shown for three steps."""

    sensors = ["a", "b"]
    motors = ["out"]
    steps: int = 12

    def reset(self, trials):
        trials.sensors[:] = np.sign([trials.normal(), trials.normal()]).T

    def step(self, trials):
        if trials.step % 3 == 0:
            trials.fitness -= trials.motor("out") * trials.sensors.prod(axis=1) / 4
            self.reset(trials)


def wire(net, inputs, output):
    for sensor, port in zip(Differ.sensors, inputs, strict=True):
        net.connect(sensor, port, 1.0)
    net.connect(output, "out", 3.0)


def check(way, net, generations, settings):
    variation = icone.Variation(library=GATES)
    experiment = icone.Experiment(
        Differ(), net, variation=variation, generations=generations, target=0.95, preset="thesis"
    )
    settings = {"trials": 10, "validation_trials": 20, "add_neuron.probability": 0, **settings}
    run = icone.evolve(experiment, settings=settings, **QUIET)
    gates = [module.tags["types"][0] for module in run.champion.modules.values()]
    fitness = icone.score(run, trials=50).fitness
    print(f"{way}: fitness {fitness:.2f} with {gates} after {run.summary.generations} generations")
    return fitness, gates


# The role says which types of module may take this place.
net = icone.Network.for_task(Differ())
net.add_module("gate", inputs=2, outputs=1, role="gate", placeholder=True)
wire(net, ["gate/in0", "gate/in1"], "gate/out0")
fitness, gates = check("Placeholder", net, 1, {})
assert fitness > 0.95
assert gates == ["xor"]

net = icone.Network.for_task(Differ())
net.insert(library["and"], "gate", compatible="gate", permanent="compatible")
wire(net, ["gate/a", "gate/b"], "gate/out")
fitness, gates = check("Exchange", net, 5, {"exchange_module.probability": 0.2})
assert fitness > 0.95
assert gates == ["xor"]

# With no hidden neuron, only an inserted module can solve the task.
net = icone.Network.for_task(Differ())
inserting = {
    "population": 500,
    "insert_module.probability": 0.7,
    "add_synapse.initial_probability": 0.5,
    "change_weight.deviation": 1.0,
}
fitness, gates = check("Insertion", net, 10, inserting)
assert fitness > 0.9
assert gates
