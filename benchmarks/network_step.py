"""Steps of random recurrent tanh networks, in icone and in neat-python."""

import time
import timeit
from collections.abc import Callable

import numpy as np
from neat.activations import tanh_activation
from neat.aggregations import sum_aggregation
from neat.nn import RecurrentNetwork

from benchmarks.table import Figure
from icone.control import Controller, ControllerBatch, compile_network
from icone.network.elements import Neuron, Synapse
from icone.network.genome import Genome

NETWORKS, TRIALS = 50, 3
NEAT_RESPONSE = 1 / 2.5
"""Undoes the factor inside neat-python's tanh."""


def measure() -> list[Figure]:
    return [*_compare(100, 300, goal="100×"), *_compare(500, 2500)]


def _compare(neurons: int, synapses: int, goal: str = "") -> list[Figure]:
    rng = np.random.default_rng(1)
    nets = [_random_network(neurons, synapses, rng) for _ in range(NETWORKS)]
    batch = ControllerBatch([compile_network(net) for net in nets], TRIALS)
    single, peer = Controller(nets[0]), _for_neat(nets[0])
    for sensors in rng.uniform(-1, 1, (20, batch.rows, len(single.sensors))):
        expected = peer.activate(sensors[0].tolist())
        np.testing.assert_allclose(batch.step(sensors)[0], expected, atol=1e-9)
        np.testing.assert_allclose(single.step(sensors[0]), expected, atol=1e-9)

    row, listed = sensors[0], sensors[0].tolist()
    peer_rate = _rate(lambda: peer.activate(listed), 200)
    batch_rate = batch.rows * _rate(lambda: batch.step(sensors), 200)
    single_rate = _rate(lambda: single.step(row), 10_000)
    work = f"Step {neurons} neurons, {synapses:,} synapses"
    return [
        Figure(f"{work}, in a batch", batch_rate, peer_rate, "steps/s", "neat-python", goal),
        Figure(f"{work}, one at a time", single_rate, peer_rate, "steps/s", "neat-python"),
    ]


def _random_network(neurons: int, synapses: int, rng: np.random.Generator) -> Genome:
    """A fifth are sensors and a tenth motors. All others have inputs, so neither side idles."""
    sensors, motors = neurons // 5, neurons // 10
    elements: list[Neuron | Synapse] = [Neuron(id, role="sensor") for id in range(1, sensors + 1)]
    targets = range(sensors + 1, neurons + 1)
    for id in targets:
        role = "motor" if id <= sensors + motors else "hidden"
        elements.append(Neuron(id, role=role, bias=rng.normal(0, 0.3)))
    degrees = 1 + rng.multinomial(synapses - len(targets), [1 / len(targets)] * len(targets))
    for target, degree in zip(targets, degrees, strict=True):
        for source in rng.choice(neurons, degree, replace=False).tolist():
            elements.append(Synapse(len(elements) + 1, source + 1, target, rng.normal(0, 0.5)))
    return Genome(elements)


def _for_neat(net: Genome) -> RecurrentNetwork:
    def with_role(*roles: str) -> list[int]:
        return [neuron.id for neuron in net.neurons.values() if neuron.role in roles]

    nodes = []
    for id in with_role("motor", "hidden"):
        links = [(source, net.value(synapse)) for source, synapse in net.incoming(id).items()]
        bias = NEAT_RESPONSE * net.neurons[id].bias
        nodes.append((id, tanh_activation, sum_aggregation, bias, NEAT_RESPONSE, links))
    return RecurrentNetwork(with_role("sensor"), with_role("motor"), nodes)


def _rate(call: Callable[[], object], number: int) -> float:
    """Calls in a second of CPU time, the best of five rounds."""
    return number / min(timeit.repeat(call, timer=time.process_time, number=number, repeat=5))
