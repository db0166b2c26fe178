"""The cost of one offspring: copy, mutate, resolve, compile. And how it grows with size."""

import math
import time
import timeit
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import neat
import numpy as np

import icone
from benchmarks.neat_peer import neat_twin
from benchmarks.table import Figure
from icone.constraints import Clone, RingSymmetry
from icone.control import ControllerBatch, compile_network
from icone.evolution import Cohort
from icone.evolution.cycle_collector import seldom_collecting

NERD_FILES = Path(__file__).parents[2] / "shared" / "reference" / "onn"
POPULATION = 50


def measure() -> list[Figure]:
    net = masked_ring(10)
    peers, figures = _milliseconds(_neat_breeder(net), 500), []
    work = f"An offspring of 200 neurons and {len(net.synapses)} synapses"
    for how, crossover, goal in ("", 0.0, "at most 0.25"), (", half with crossover", 0.5, ""):
        ours = _milliseconds(_breeder(net, crossover), 4000)
        figures.append(Figure(work + how, ours, peers, "ms", "neat-python", goal))
    for path in sorted(NERD_FILES.glob("*.onn"), key=lambda path: path.stat().st_size)[-1:]:
        icone.resolve(imported := icone.load(path))
        work = f"An offspring of NERD's largest file, {len(imported.neurons)} neurons"
        cost = _milliseconds(_breeder(imported), 500)
        figures.append(Figure(work, cost, math.nan, "ms", "", "at most 10 ms"))
    for name, unit, cost in [
        ("Time per offspring", "ms", lambda net: _milliseconds(_breeder(net), 500)),
        ("Memory per offspring", "KB", _offspring_kilobytes),
        ("Time per step", "µs", _step_microseconds),
        ("Memory per trial", "KB", _trial_kilobytes),
    ]:
        large, small = cost(masked_ring(250)), cost(masked_ring(25))
        figures.append(Figure(f"{name} at 5,000 neurons", large, small, unit, "500", "at most 12"))
    return figures


def masked_ring(modules: int) -> icone.Network:
    """Cloned modules of 20 neurons and 40 synapses, with the same links between all neighbours."""
    net, random = icone.Network(), np.random.default_rng(0)
    for number in range(modules):
        for name, role in ("angle", "sensor"), ("target", "motor"), ("torque", "motor"):
            net.add_neuron(f"m{number}/{name}", role=role)
        own = [f"m{number}/{name}" for name in ("angle", "target", "torque")]
        net.add_module(f"m{number}", own, inputs=4, outputs=4)
    for number in range(9):
        net.add_neuron(f"m0/hidden{number}", bias=random.normal())
    inside = net.members(net.module("m0").id)
    for slot in random.choice(20 * 19, 36, replace=False):
        net.connect(inside[slot // 19], inside[1 + slot % 19], random.normal())
    names = [f"m{number}" for number in range(modules)]
    net.constrain(names[1:], Clone("m0"))
    net.constrain(names, RingSymmetry(reach=1))
    for port, neighbour in enumerate([names[1], names[1], names[-1], names[-1]]):
        net.connect(f"m0/out{port}", f"{neighbour}/in{port}")
    icone.resolve(net)
    return net


def _breeder(net: icone.Network, crossover: float = 0.0) -> Callable[[], object]:
    """Generations with the default variation and tournaments, on a fitness drawn at random."""
    variation, strategy, random = icone.Variation(), icone.Tournament(), np.random.default_rng(1)

    @seldom_collecting()
    def generation(parents):
        cohort, children = Cohort(parents, random.random(len(parents))), []
        for parent, mate, varied, *_ in strategy.ask(None, cohort, POPULATION + 1, random).orders:
            crosses = varied and random.random() < crossover
            second = parents[mate] if crosses else None
            if varied and (child := variation.vary(parents[parent], random, second).net):
                children.append((child, compile_network(child, prune=True)))
        return children

    def offspring():
        parents = [net] * POPULATION
        while True:
            yield from (children := generation(parents))
            parents = [child for child, _ in children]

    return offspring().__next__


def _neat_breeder(net: icone.Network) -> Callable[[], object]:
    parent, config = neat_twin(net)

    def offspring():
        child = neat.DefaultGenome(1)
        child.configure_crossover(parent, parent, config.genome_config)
        child.mutate(config.genome_config)
        return neat.nn.RecurrentNetwork.create(child, config)

    return offspring


def _milliseconds(call: Callable[[], object], count: int) -> float:
    """The mean CPU time of a call, garbage collection included."""
    call()
    began = time.process_time()
    for _ in range(count):
        call()
    return (time.process_time() - began) / count * 1000


def _kilobytes(make: Callable[[], object]) -> float:
    tracemalloc.start()
    kept = make()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del kept
    return size / 1000


def _offspring_kilobytes(net: icone.Network) -> float:
    (breed := _breeder(net))()
    return _kilobytes(lambda: [breed() for _ in range(200)]) / 200


def _step_microseconds(net: icone.Network) -> float:
    compiled = compile_network(net)
    batch = ControllerBatch([compiled] * 25, 3)
    sensors = np.random.default_rng(0).uniform(-1, 1, (batch.rows, compiled.columns[0]))
    rounds = timeit.repeat(lambda: batch.step(sensors), timer=time.process_time, number=100)
    return min(rounds) / 100 / batch.rows * 1e6


def _trial_kilobytes(net: icone.Network) -> float:
    compiled = compile_network(net)
    return _kilobytes(lambda: ControllerBatch([compiled] * 25, 3)) / 75
