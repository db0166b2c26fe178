"""Plans spread the first generation over small and large networks, when the size is unknown."""

import numpy as np

import icone

QUIET = {"progress": False, "report": False, "workers": 1}


class Gather(icone.SignalTask):
    """Add up the first `useful` of 30 signals. The others are noise."""

    sensors = [f"signal{i}" for i in range(30)]
    motors = ["total"]
    steps: int = 30
    useful: int

    def step(self, trials):
        wanted = np.tanh(0.2 * trials.sensors[:, : self.useful].sum(axis=1))
        trials.fitness -= abs(trials.motor("total") - wanted) / self.steps
        for name in self.sensors:
            trials.sensor(name)[:] = trials.uniform(-1, 1)


plans = [icone.Plan({"add_synapse.probability": p}, until=1) for p in (0.05, 0.5, 0.95)]
settings = {"add_synapse.tries": 30, "add_neuron.probability": 0, "init_weights": (0.15, 0.25)}

for useful in 1, 30:
    task = Gather(useful=useful)
    net = icone.Network.for_task(task)
    net.protect("total", "outgoing")
    even = icone.Experiment(task, net, population=60, generations=1, preset="thesis").with_settings(
        settings | {"add_synapse.probability": 0.5, "add_bias.probability": 0}
    )
    errors = {}
    for name, experiment in ("one rate", even), ("three plans", even.but(plans=plans)):
        run = icone.evolve(experiment, **QUIET)
        offspring = [row for row in run.individuals(0) if row["varied"]]
        sizes = [row["synapses"] for row in offspring]
        errors[name] = -max(row["fitness"] for row in offspring)
        span = f"{min(sizes)} to {max(sizes)} synapses"
        print(f"{useful} useful, {name}: {span}, least error {errors[name]:.3f}")
    assert errors["three plans"] < 0.75 * errors["one rate"]
