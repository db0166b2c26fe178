"""Evolution chooses among prepared parts by hiding and uncovering them."""

import numpy as np

import icone

QUIET = {"progress": False, "report": False, "workers": 1}


class Difference(icone.SignalTask):
    sensors = ["a", "b", "noise"]
    motors = ["out"]
    steps: int = 30

    def step(self, trials):
        wanted = np.tanh(trials.sensor("a") - trials.sensor("b"))
        trials.fitness -= abs(trials.motor("out") - wanted) / self.steps
        for name in self.sensors:
            trials.sensor(name)[:] = trials.uniform(-0.5, 0.5)


net = icone.Network.for_task(Difference())
net.connect("a", "out", 1.0, hidden=True, switchable=0.9)
net.connect("b", "out", 1.0, hidden=True, switchable=0.1)
net.connect("noise", "out", 1.0, switchable=0.1)

# A set: the module's neurons and synapses come and go together.
net.add_module("inverter", inputs=1, outputs=1, hidden=True, switchable=0.5)
net.set("inverter/in0", level=-2)
net.set("inverter/out0", level=-1)
net.connect("b", "inverter/in0", 1.0)
net.connect("inverter/in0", "inverter/out0", -1.0)
net.connect("inverter/out0", "out", 1.0)

operators = "add_neuron", "add_synapse", "add_bias", "remove_synapse", "change_weight"
experiment = icone.Experiment(Difference(), net, generations=8, preset="thesis").with_settings(
    {f"{name}.probability": 0 for name in operators}
    | {"change_weight.reinit_probability": 0, "hide.probability": 0.3, "uncover.probability": 0.7}
)
run = icone.evolve(experiment, **QUIET)


def uncovered(net):
    parts = "a->out", "b->out", "noise->out", "inverter"
    return [part for part in parts if "hidden" not in net.element(*net.find(part)).tags]


print(f"Uncovered at the start: {uncovered(net)}; in the champion: {uncovered(run.champion)}")
assert uncovered(run.champion) == ["a->out", "inverter"]

first = [uncovered(run.network(0, row["number"])) for row in run.individuals(0)]
likely, unlikely = (sum(part in parts for parts in first) for part in ("a->out", "b->out"))
print(f"The first generation uncovered a->out {likely} times, and b->out {unlikely} times")
assert likely > 3 * unlikely
