"""A weight sum that holds while the controller runs makes Hebbian synapses compete.

The strongest input then wins all the weight. If the sum holds only at birth, they all just grow.
"""

import numpy as np

import icone
from icone.constraints import WeightSum
from icone.network.models import Hebbian, Weighted

QUIET = {"progress": False, "report": False, "workers": 1}


class Listen(icone.SignalTask):
    """Repeat the loudest of three voices. Which one that is differs from trial to trial."""

    sensors = ["voice0", "voice1", "voice2"]
    motors = ["repeat"]
    steps: int = 600

    def reset(self, trials):
        trials.state["loudest"] = trials.uniform(0, 3).astype(int)

    def step(self, trials):
        loudest = trials.state["loudest"]
        if trials.step > self.steps / 2:
            error = trials.motor("repeat") - trials.sensors[np.arange(trials.rows), loudest]
            trials.fitness -= abs(error) * 2 / self.steps
        volumes = np.where(loudest[:, None] == np.arange(3), 0.6, 0.25)
        trials.sensors[:] = volumes * np.sin(trials.step * np.array([0.2, 0.35, 0.5]))


def error(while_running):
    net = icone.Network.for_task(Listen())
    for voice in Listen.sensors:
        net.connect(voice, "repeat", 0.4, model=Hebbian(0.1))
    net.protect(net.everything(), "synapses")
    net.constrain(net.everything(), WeightSum(1.1, while_running=while_running))
    experiment = icone.Experiment(
        Listen(),
        net,
        population=30,
        trials=10,
        validation_trials=30,
        generations=10,
        preset="thesis",
    )
    settings = {
        "add_neuron.probability": 0,
        "change_synapse_model.probability": 0.5,
        "change_synapse_model.choices": (Weighted(), Hebbian(0.01), Hebbian(0.1), Hebbian(0.5)),
    }
    return -icone.score(icone.evolve(experiment, settings=settings, **QUIET), trials=50).fitness


at_birth, throughout = error(while_running=False), error(while_running=True)
print(f"Error: {at_birth:.3f} if the sum holds at birth, {throughout:.3f} if it holds throughout")
assert throughout < at_birth / 3
