"""Networks and readings for the controller tests."""

from collections.abc import Sequence

import numpy as np

from icone.network import models as m
from icone.network.elements import Neuron, Synapse
from icone.network.genome import Genome

SENSORS, MOTORS = 4, 3


def random_network(
    seed: int,
    neurons: int = 24,
    synapses: int = 60,
    transfers: Sequence[m.Transfer] = (m.Tanh(),),
    activations: Sequence[m.Activation] = (m.Additive(),),
    models: Sequence[m.SynapseModel] = (m.Weighted(),),
    tags: Sequence[dict] = ({},),
) -> Genome:
    """Some neurons lack a bias, some synapses are disabled, and some end in sensors."""
    rng = np.random.default_rng(seed)

    def any_of(choices):
        return choices[rng.integers(len(choices))]

    roles = ["sensor"] * SENSORS + ["motor"] * MOTORS
    roles = rng.permutation(roles + ["hidden"] * (neurons - len(roles))).tolist()
    net = Genome()
    for id, role in enumerate(roles, 1):
        bias = any_of([None, rng.normal(0, 0.5), rng.normal(0, 0.5)])
        kinds = any_of(transfers), any_of(activations)
        net.put(Neuron(id, f"n{id}", role, bias, *kinds, tags=any_of(tags)))
    for pair in rng.choice(neurons**2, synapses, replace=False).tolist():
        source, target = divmod(pair, neurons)
        rest = rng.normal(0, 0.7), any_of(models), rng.random() > 0.1
        net.put(Synapse(net.new_id(), source + 1, target + 1, *rest))
    return net


def chain(*weights: float, **fields) -> Genome:
    """The sensor 1 feeds 2, which feeds 3, and so on. The last is a motor; all are linear."""
    last = len(weights) + 1
    net = Genome()
    for id in range(1, last + 1):
        role = "sensor" if id == 1 else "motor" if id == last else "hidden"
        net.put(Neuron(id, f"n{id}", role, transfer=m.Ramp()))
    for id, weight in enumerate(weights, 1):
        net.new_synapse(id, id + 1, weight, **fields)
    return net


def readings(*shape: int, seed: int = 0) -> np.ndarray:
    """Some lie outside [-1, 1]."""
    return np.random.default_rng(seed).uniform(-1.2, 1.2, (*shape, SENSORS))
