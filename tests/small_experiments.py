"""Quick experiments without physics, for the tests of evolution, runs and the command line."""

import sqlite3
from contextlib import closing

import numpy as np

import icone
from icone.constraints import Clone, RingSymmetry

QUIET = {"progress": False, "report": False, "workers": 1}


class Echo(icone.SignalTask):
    """Each of three cells is to repeat its neighbour's reading."""

    sensors = [f"cell{i}/sense" for i in range(3)]
    motors = [f"cell{i}/act" for i in range(3)]
    steps: int = 12
    scale: float = 1.0

    def reset(self, trials):
        for name in self.sensors:
            trials.sensor(name)[:] = trials.uniform(-0.8, 0.8)

    def step(self, trials):
        error = trials.motors - np.roll(trials.sensors, 1, axis=1)
        trials.fitness -= self.scale * np.abs(error).sum(axis=1)


def ring(task=None):
    net = icone.Network.for_task(task or Echo())
    cells = [net.add_module(f"cell{i}", f"cell{i}/*", inputs=1, outputs=1) for i in range(3)]
    net.constrain(cells[1:], Clone(cells[0]))
    net.constrain(cells, RingSymmetry())
    net.set("cell0/*", new=1.0)
    return net


def echo(task=None, net=None, **settings):
    """With structural mutations frequent enough to occur in a few generations."""
    task = task or Echo()
    settings = {"population": 16, "strategy": "tournament", **settings}
    experiment = icone.Experiment(task, net or ring(task), **settings)
    rates = {"add_neuron": 0.1, "add_synapse": 0.3, "add_bias": 0.2, "remove_synapse": 0.05}
    return experiment.with_settings({f"{name}.probability": p for name, p in rates.items()})


def stored(folder):
    """All that a run's database holds on its individuals and generations, but the time taken."""
    with closing(sqlite3.connect(folder / "run.sqlite")) as db:
        generations = [(row[0], *row[2:-1]) for row in db.execute("SELECT * FROM generations")]
        return generations, db.execute("SELECT * FROM individuals").fetchall()
