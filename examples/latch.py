"""Evolve a latch, keep it in a library, and build on it in a second experiment."""

import tempfile

import numpy as np

import icone

QUIET = {"progress": False, "report": False, "workers": 1}
BEAT = 8
"""The steps between chances of a pulse. The first half is left for the network to react."""


class Latch(icone.SignalTask):
    """The output is to be 1 after a pulse on `set`, and -1 after one on `reset`."""

    sensors = ["set", "reset"]
    motors = ["out"]
    steps: int = 15 * BEAT

    def reset(self, trials):
        trials.state["on"] = np.zeros((trials.rows, len(self.sensors) // 2), bool)
        self.pulse(trials, chance=1.0)

    def step(self, trials):
        since_pulse = (trials.step - 1) % BEAT + 1
        if since_pulse == 2:
            trials.sensors[:] = 0
        if since_pulse > BEAT / 2:
            wanted = np.where(trials.state["on"].mean(axis=1) > 0.5, 1, -1)
            trials.fitness += trials.motor("out") * wanted * 2 / self.steps
        if since_pulse == BEAT:
            self.pulse(trials, chance=0.4)

    def pulse(self, trials, chance):
        for pair, on in enumerate(trials.state["on"].T):
            pulsed, up = trials.uniform() < chance, trials.uniform() < 0.5
            on[pulsed] = up[pulsed]
            trials.sensors[:, 2 * pair] = pulsed & up
            trials.sensors[:, 2 * pair + 1] = pulsed & ~up


class Vote(Latch):
    """Three voters each press `set` or `reset` now and then. The output is their majority."""

    sensors = [f"{button}{voter}" for voter in range(3) for button in Latch.sensors]


def search(task, net, generations):
    experiment = icone.Experiment(
        task, net, population=60, trials=8, validation_trials=30, target=0.98, preset="thesis"
    )
    rates = {"add_synapse.probability": 0.3, "change_weight.probability": 0.3}
    settings = rates | {"change_weight.deviation": 1.0, "generations": generations}
    return icone.evolve(experiment, settings=settings, **QUIET)


def voters(memory):
    """A copy of this module behind each voter's buttons. How to count the votes must evolve."""
    net = icone.Network.for_task(Vote())
    for voter in range(3):
        net.insert(memory, f"voter{voter}")
        for button in Latch.sensors:
            net.connect(f"{button}{voter}", f"voter{voter}/{button}", 1.0, protected=True)
            net.protect(f"voter{voter}/{button}", "incoming")
        net.connect(f"voter{voter}/out", "out", 0.0)
    return net


blank = icone.Network.for_task(Latch())
first = search(Latch(), blank, generations=200)
print(f"Latch: {first.summary.stopped} in {first.summary.generations} generations")
assert "target" in first.summary.stopped

with tempfile.TemporaryDirectory() as folder:
    library = icone.Library(folder)
    library.save(first.champion, "latch", description="Remembers which input last had a pulse.")
    latch = library["latch"]
latch.protect("latch")
assert all(neuron.role == "hidden" for neuron in latch.neurons.values())
assert latch.neuron("latch/set").input_depth == latch.neuron("latch/out").output_depth == 1

helped = search(Vote(), voters(latch), generations=40)
# Blank modules get there too, in time, so they have the generations that the latches needed.
needed = helped.summary.generations
unaided = search(Vote(), voters(blank.as_module("blank")), generations=needed)
with_latches, with_blanks = (icone.score(run, trials=50).fitness for run in (helped, unaided))
print(f"Vote, after {needed} generations: {with_latches:.2f} of 1 with the latch,", end=" ")
print(f"{with_blanks:.2f} with blank modules")
assert with_latches > 0.95
assert with_blanks < 0.75
