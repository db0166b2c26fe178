"""A self-regulating neuron finds the gain for a signal whose strength differs in each trial."""

import numpy as np

import icone
from icone.network.models import Additive, SelfRegulating

QUIET = {"progress": False, "report": False, "workers": 1}


class Amplify(icone.SignalTask):
    """Reproduce a wave at a fixed amplitude. The first half of a trial is not scored."""

    sensors = ["faint"]
    motors = ["loud"]
    steps: int = 200

    def reset(self, trials):
        trials.state["strength"] = 10 ** trials.uniform(-1.3, 0)

    def step(self, trials):
        if trials.step > self.steps / 2:
            error = trials.motor("loud") - 0.8 * np.sin(trials.step - 1)
            trials.fitness -= abs(error) * 2 / self.steps
        trials.sensor("faint")[:] = trials.state["strength"] * np.sin(trials.step)


net = icone.Network.for_task(Amplify())
net.connect("faint", "loud", 1.0)
experiment = icone.Experiment(
    Amplify(), net, population=30, trials=8, generations=15, preset="thesis"
)
experiment = experiment.with_settings(
    {"change_weight.probability": 0.5, "change_weight.deviation": 1.0}
)
regulating = {
    "change_activation.probability": 0.2,
    "change_activation.choices": (Additive(), SelfRegulating()),
}

static = icone.evolve(experiment, **QUIET)
adaptive = icone.evolve(experiment, settings=regulating, **QUIET)

static_error, adaptive_error = (-icone.score(run, trials=100).fitness for run in (static, adaptive))
print(f"Error: {static_error:.3f} with a fixed gain, {adaptive_error:.3f} self-regulating")
assert adaptive.champion.neuron("loud").activation == SelfRegulating()
assert adaptive_error < static_error / 2
