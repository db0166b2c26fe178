"""The more of its parent's learning an offspring inherits, the more it knows at birth."""

import numpy as np

import icone
from icone.network.models import Hebbian

QUIET = {"progress": False, "report": False, "workers": 1}
SIGNS = np.array([1, -1, -1, 1, -1, 1, 1, -1])


class Lesson(icone.SignalTask):
    """Eight sensors report a side, half of them reversed. A cue shows it for the first steps."""

    sensors = [*(f"sensor{i}" for i in range(8)), "cue"]
    motors = ["point"]
    steps: int = 20

    def step(self, trials):
        trials.fitness += trials.motor("point") * trials.sensor("sensor0") / self.steps
        side = 1 if trials.step // 5 % 2 else -1
        trials.sensors[:, :8] = side * SIGNS
        trials.sensor("cue")[:] = side if trials.step < 10 else 0


net = icone.Network.for_task(Lesson())
net.connect("cue", "point", 2.0, protected=True)
plastic = [net.connect(f"sensor{i}", "point", 0.0, model=Hebbian(0.003)) for i in range(8)]
net.protect(plastic, "existence")
experiment = icone.Experiment(
    Lesson(), net, population=30, generations=8, preset="thesis"
).with_settings(
    {"add_synapse.probability": 0, "add_neuron.probability": 0}
    | {"change_weight.deviation": 0.02, "change_weight.reinit_probability": 0}
)

inborn = {}
for name, share in ("Baldwinian", 0.0), ("partly Lamarckian", 0.4), ("Lamarckian", 1.0):
    run = icone.evolve(experiment.but(inheritance=share), **QUIET)
    champion = run.champion
    inborn[name] = np.mean([champion.synapses[id].weight for id in plastic] * SIGNS)
    print(f"{name}: fitness {run.summary.champion_fitness:.2f}, inborn weight {inborn[name]:.3f}")

assert inborn["partly Lamarckian"] > 2 * inborn["Baldwinian"]
assert inborn["Lamarckian"] > 1.5 * inborn["partly Lamarckian"]
