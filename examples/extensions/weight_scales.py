"""Proportional mutation and synapse classes tune large and tiny weights at once.

No single deviation does: it is too coarse for the one or too slow for the other.
"""

import numpy as np

import icone
from icone.variation import SynapseClass

QUIET = {"progress": False, "report": False, "workers": 1}
GAINS = np.array([0.002, 0.005, 0.05, 0.3, 4.0, 8.0])


class Gains(icone.SignalTask):
    """Each motor is to amplify one signal by its own gain, of either sign. The error is a ratio."""

    sensors = ["signal"]
    motors = [f"out{i}" for i in range(len(GAINS))]
    steps: int = 1

    def reset(self, trials):
        trials.sensor("signal")[:] = 0.01

    def step(self, trials):
        ratio = trials.motors / np.tanh(trials.sensors * GAINS)
        trials.fitness = -abs(np.log(abs(ratio))).mean(axis=1)


def error(settings, classes=()):
    net = icone.Network.for_task(Gains())
    for motor in Gains.motors:
        net.connect("signal", motor, 0.1, synapse_class="medium")
    net.protect(net.everything(), "synapses")
    variation = icone.Variation(synapse_classes=classes)
    experiment = icone.Experiment(
        Gains(), net, population=40, generations=60, variation=variation, preset="thesis"
    )
    shared = {
        "add_neuron.probability": 0,
        "add_bias.probability": 0,
        "change_weight.probability": 0.3,
    }
    return -icone.evolve(experiment, settings=shared | settings, **QUIET).summary.champion_fitness


fixed = min(error({"change_weight.deviation": deviation}) for deviation in (0.003, 0.03, 0.3))
proportional = error({"change_weight.deviation": 0, "change_weight.proportional": 0.3})
classed = error(
    {"change_synapse_class.probability": 0.1},
    classes=[
        SynapseClass("fine", min=0.001, max=0.01, deviation=0.002),
        SynapseClass("medium", min=0.01, max=0.5, deviation=0.05),
        SynapseClass("strong", min=0.5, max=10, deviation=1.0),
    ],
)

print(f"Error: {fixed:.3f} with the best of three fixed deviations,")
print(f"{proportional:.3f} with proportional mutation, {classed:.3f} with synapse classes")
assert max(proportional, classed) < fixed / 3
