"""A synapse on a synapse multiplies two signals, which sums can only approximate."""

import icone

QUIET = {"progress": False, "report": False, "workers": 1}


class Product(icone.SignalTask):
    sensors = ["a", "b"]
    motors = ["product"]
    steps: int = 40

    def step(self, trials):
        wanted = trials.sensor("a") * trials.sensor("b")
        trials.fitness -= abs(trials.motor("product") - wanted) / self.steps
        for name in self.sensors:
            trials.sensor(name)[:] = trials.uniform(-1, 1)


net = icone.Network.for_task(Product())
net.connect("a", "product", 0.5)
experiment = icone.Experiment(
    Product(), net, population=60, generations=30, preset="thesis"
).with_settings({"change_weight.probability": 0.5, "change_weight.deviation": 0.3})

plain = icone.evolve(experiment, **QUIET)
gated = icone.evolve(experiment, settings={"add_higher_order_synapse.probability": 0.3}, **QUIET)

plain_error, gated_error = (-icone.score(run).fitness for run in (plain, gated))
print(f"Error: {plain_error:.3f} with plain synapses, {gated_error:.3f} with higher-order ones")
champion = gated.champion
assert any(synapse.target in champion.synapses for synapse in champion.synapses.values())
assert gated_error < plain_error / 4
