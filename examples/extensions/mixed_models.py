"""Mutation finds the transfer, activation and synapse function that each of three jobs needs."""

import numpy as np

import icone
from icone.network.models import Absolute, Additive, DelayLine, Leaky, PositiveTanh, Tanh, Weighted
from icone.variation import ChangeActivation, ChangeSynapseModel, ChangeTransfer

QUIET = {"progress": False, "report": False, "workers": 1}
DELAY = 4


class ThreeJobs(icone.SignalTask):
    """From one random signal: its positive half, its value some steps ago, and its magnitude."""

    sensors = ["signal"]
    motors = ["positive", "late", "magnitude"]
    steps: int = 40

    def reset(self, trials):
        trials.state["past"] = np.zeros((trials.rows, DELAY))

    def step(self, trials):
        now, past = trials.sensor("signal"), trials.state["past"]
        wanted = np.maximum(now, 0), past[:, -1], abs(now)
        for name, value in zip(self.motors, wanted, strict=True):
            trials.metrics[name] += abs(trials.motor(name) - value) / self.steps
        trials.fitness = -sum(trials.metrics.values())
        trials.state["past"] = np.column_stack([now, past[:, :-1]])
        now[:] = trials.uniform(-0.5, 0.5)


net = icone.Network.for_task(ThreeJobs())
net.add_neuron("relay", level=-1)
for path in "signal relay", "relay positive", "signal late", "signal magnitude":
    net.connect(*path.split(), 1.0, range=(0.5, 2.0))
net.protect(net.everything(), "existence", "synapses")
net.protect("*positive", "activation")
net.protect(["signal->relay", "relay->positive"], "model")

variation = icone.Variation(
    change_transfer=ChangeTransfer(probability=0.2, choices=(Tanh(), PositiveTanh())),
    change_activation=ChangeActivation(
        probability=0.2, choices=(Additive(), Leaky(), DelayLine(2), DelayLine(DELAY))
    ),
    change_synapse_model=ChangeSynapseModel(probability=0.2, choices=(Weighted(), Absolute())),
)
fixed = icone.Experiment(ThreeJobs(), net, population=50, generations=20, preset="thesis")
fixed_run = icone.evolve(fixed, **QUIET)
mixed_run = icone.evolve(fixed.but(variation=variation), **QUIET)

before, after = icone.score(fixed_run).metrics, icone.score(mixed_run).metrics
for job in ThreeJobs.motors:
    print(f"Error of {job}: {np.mean(before[job]):.3f} fixed, {np.mean(after[job]):.3f} mixed")
    assert np.mean(after[job]) < np.mean(before[job]) / 2

champion = mixed_run.champion
assert champion.neuron("relay").transfer == PositiveTanh()
assert champion.neuron("late").activation == DelayLine(DELAY)
assert champion.synapse("signal->magnitude").model == Absolute()
