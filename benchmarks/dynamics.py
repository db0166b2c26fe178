"""Each dynamics tool at its default size, on a module of two neurons and on one of twenty."""

import math
import time

import numpy as np

import icone
from benchmarks.table import Figure
from icone.analysis import dynamics

TOOLS = {
    "bifurcation, 1,000 values × 1,000 steps, up and down": (dynamics.bifurcation, "n0"),
    "attractor, 6,000 steps": (dynamics.attractor,),
    "return map, 6,000 steps": (dynamics.return_map,),
    "iso-periodic map, 150 × 150 × 1,064 steps": (dynamics.isoperiodic, "n0", "n0->n0"),
    "Lyapunov exponent, 11,000 steps": (dynamics.lyapunov,),
    "Lyapunov exponents, 500 values × 2,500 steps": (dynamics.lyapunov_sweep, "n0"),
}


def measure() -> list[Figure]:
    figures = []
    for size in 2, 20:
        net = _ring(size)
        for work, (tool, *parameters) in TOOLS.items():
            seconds = min(_seconds(tool, net, *parameters) for _ in range(2))
            goal = "under 1 s" if tool is dynamics.bifurcation else ""
            figures.append(Figure(f"{size} neurons: {work}", seconds, math.nan, "s", "", goal))
    return figures


def _ring(size: int) -> icone.Network:
    """Each neuron feeds itself and the next two."""
    net, random = icone.Network(), np.random.default_rng(0)
    neurons = [net.add_neuron(f"n{k}", bias=random.normal()) for k in range(size)]
    for k, shift in np.ndindex(size, 3):
        net.connect(neurons[k], neurons[(k + shift) % size], random.normal(0, 2))
    return net


def _seconds(tool, *arguments) -> float:
    start = time.process_time()
    tool(*arguments)
    return time.process_time() - start
