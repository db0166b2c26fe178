"""What the dynamics panel varies and shows, where the user has not said."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from icone.analysis.dynamics import System
from icone.analysis.dynamics.bench import Bench
from icone.analysis.dynamics.sweeps import Axis, axis_of
from icone.control import compile_network
from icone.errors import IconeError


def elements_of(system: System) -> list[int]:
    net, inside = system.net, set(system.neurons)
    synapses = [s.id for s in net.synapses.values() if {s.source, net.receiver(s.id)} <= inside]
    return [*system.neurons, *synapses]


def neurons_to_show(system: System, varied: int | None) -> list[int]:
    """All of them, beginning with those on which a parameter acts."""
    net, inside = system.net, set(system.neurons)
    reached, newest = set[int](), {net.receiver(varied)} if varied and net.get(varied) else set()
    while newest:
        reached |= newest
        targets = {net.receiver(target) for id in newest for target in net.outgoing(id)}
        newest = targets & inside - reached
    return sorted(system.telling(), key=lambda id: id not in reached)


def parameters_to_vary(system: System, shown: int, taken: Sequence[int]) -> Iterator[Axis]:
    """Those that the mask lets vary, beginning with those nearest to a neuron."""
    net = system.net

    def dullness(id: int) -> tuple[bool, bool, bool]:
        target = net.receiver(id)
        # A library module's own parameters have a range, and act through formulas.
        offered = "range" in net.element(id).tags and net.parent(target) == net.parent(shown)
        return not offered, id != shown, target != shown

    candidates = (id for id in sorted(elements_of(system), key=dullness) if id not in taken)
    for id in islice(candidates, 30):
        with suppress(IconeError):
            Bench(system, axis := axis_of(system, id, 2))
            yield axis


def points_per_axis(system: System, axes: int, steps: int) -> int:
    """A large network gets fewer, so that the answer takes about a second."""
    nanoseconds = 60 + len(compile_network(system.isolated(system.net)).layout.code) / 2
    return int(np.clip((1e9 / nanoseconds / steps) ** (1 / axes), 12, 600))
