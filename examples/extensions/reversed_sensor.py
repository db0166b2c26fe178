"""A learning network adapts when its sensor is reversed, and a static one cannot.

Both runs may use any weights, biases and synapses, but no hidden neurons. The one motor neuron
cannot both remember a lesson and follow the sensor, so only a weight can hold what was taught.
"""

import numpy as np

import icone
from icone.network.models import Hebbian, Weighted

QUIET = {"progress": False, "report": False, "workers": 1}
PHASE = 20


class Reversal(icone.SignalTask):
    """Point to the side that the sensor reports. Halfway through, the sensor is reversed.

    Each half begins with a lesson, in which a cue shows the true side. Only the rest is scored.
    """

    sensors = ["sensor", "cue"]
    motors = ["point"]
    steps: int = 4 * PHASE

    def reset(self, trials):
        self.show(trials)

    def step(self, trials):
        phase = (trials.step - 1) // PHASE
        if phase % 2:
            half = "before" if phase == 1 else "after"
            trials.metrics[half] += trials.motor("point") * trials.state["side"] / PHASE
        trials.fitness = np.minimum(trials.metrics["before"], trials.metrics["after"])
        self.show(trials)

    def show(self, trials):
        phase = trials.step // PHASE
        if trials.step % 5 == 0:
            trials.state["side"] = np.sign(trials.normal())
        side = trials.state["side"]
        trials.sensor("sensor")[:] = side if phase < 2 else -side
        trials.sensor("cue")[:] = 0 if phase % 2 else side


net = icone.Network.for_task(Reversal())
net.connect("sensor", "point", 1.0)
net.connect("cue", "point", 1.0)
experiment = icone.Experiment(
    Reversal(), net, population=60, generations=30, preset="thesis"
).with_settings(
    {"add_neuron.probability": 0, "change_weight.probability": 0.5, "change_weight.deviation": 1.0}
)
learning = {
    "change_synapse_model.probability": 0.3,
    "change_synapse_model.choices": (Weighted(), Hebbian(0.5, limit=2)),
}

worse_half = {}
for name, settings in ("static", {}), ("learning", learning):
    metrics = icone.score(icone.evolve(experiment, settings=settings, **QUIET), trials=100).metrics
    before, after = np.mean(metrics["before"]), np.mean(metrics["after"])
    print(f"Agreement of the {name} network: {before:.2f} before the reversal, {after:.2f} after")
    worse_half[name] = min(before, after)

assert worse_half["learning"] > 0.9
assert worse_half["static"] < 0.1
