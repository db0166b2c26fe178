"""A transfer function of your own is compiled like the built-in ones, and mutation can pick it."""

import math

import numpy as np

import icone
from icone.network.models import Tanh, Transfer

QUIET = {"progress": False, "report": False, "workers": 1}


class Sine(Transfer):
    frequency: float = 1.0

    def output(self, activation):
        return math.sin(self.frequency * activation)


class Cam(icone.SignalTask):
    """A lever is to rise and fall three times in each turn of a shaft."""

    sensors = ["angle"]
    motors = ["lever"]
    steps: int = 40

    def step(self, trials):
        wanted = 0.5 * np.sin(3 * np.pi * trials.sensor("angle"))
        trials.fitness -= abs(trials.motor("lever") - wanted) / self.steps
        trials.sensor("angle")[:] = trials.uniform(-1, 1)


net = icone.Network.for_task(Cam())
net.add_neuron("cam", level=-1)
net.connect("angle", "cam", 1.0)
net.connect("cam", "lever", 1.0)
experiment = icone.Experiment(
    Cam(), net, population=50, generations=20, preset="thesis"
).with_settings({"change_transfer.probability": 0.3, "change_weight.probability": 0.5})

built_in = icone.evolve(experiment, **QUIET)
choices = Tanh(), Sine(frequency=9)
own = icone.evolve(experiment, settings={"change_transfer.choices": choices}, **QUIET)

built_in_error, own_error = (-icone.score(run).fitness for run in (built_in, own))
print(f"Error: {built_in_error:.3f} with the built-in functions, {own_error:.3f} with a sine")
assert any(neuron.transfer == Sine(frequency=9) for neuron in own.champion.neurons.values())
assert own_error < built_in_error / 4
