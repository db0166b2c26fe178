"""Controllers that are built to work in known ways, and small tasks for them."""

import numpy as np

import icone
from icone.constraints import Clone, RingSymmetry
from icone.network.models import Gauss
from icone.zoo.chain import ClosedChain, Rolling


class Relay(icone.SignalTask):
    """Two cells are to report a wave. Each sees it, hears it more faintly, and smells noise."""

    sensors = [f"cell{i}/{kind}" for i in range(2) for kind in ("eye", "ear", "nose")]
    motors = [f"cell{i}/voice" for i in range(2)]
    steps: int = 60

    def reset(self, trials):
        trials.state["phase"] = trials.uniform(0, 2 * np.pi)

    def step(self, trials):
        wave = 0.5 * np.sin(trials.state["phase"] + 0.15 * trials.step)[:, None]
        trials.fitness -= np.abs(trials.motors - wave).mean(axis=1)
        trials.sensors[:, 0::3], trials.sensors[:, 1::3] = wave, 0.2 * wave
        trials.sensors[:, 2::3] = trials.uniform(-1, 1)[:, None]


def relay(**weights):
    """Cloned cells in which each named sensor drives the voice."""
    net = icone.Network.for_task(Relay())
    cells = [net.add_module(f"cell{i}", f"cell{i}/*") for i in range(2)]
    net.constrain(cells[1], Clone(cells[0]))
    for kind, weight in weights.items():
        net.connect(f"cell0/{kind}", "cell0/voice", weight)
    return net


def ring(plates):
    chain = ClosedChain(plates=plates, sensors=["angle", "force", "gyroscope"])
    task = Rolling(chain, hurdles=False, engine="planar")
    net = icone.Network.for_task(task)
    parts = [net.add_module(f"plate{i}", f"plate{i}/*", inputs=1, outputs=1) for i in range(plates)]
    net.constrain(parts[1:], Clone(parts[0]))
    net.constrain(parts, RingSymmetry())
    return task, net


def relaxing(plates=10):
    """Every joint pulls inwards, and a stretched one relaxes the next."""
    task, net = ring(plates)
    net.set("plate0/target", bias=-10.0)
    net.set("plate0/torque", bias=-1.6)
    net.connect("plate0/angle", "plate1/torque", -8.0)
    return task, net


def leaning(plates=10):
    """Joints bend at two opposite places around the ring, which keeps an oval falling over."""
    task, net = ring(plates)
    net.set("plate0/torque", bias=3.0)
    net.set("plate0/target", bias=0.3)
    for name, place in ("plate0/front", 0.3), ("plate0/back", -0.7):
        net.add_neuron(name, bias=-4 * place, transfer=Gauss())
        net.connect("plate0/gyroscope_x", name, 4.0)
        net.connect(name, "plate0/target", -1.2)
    return task, net
