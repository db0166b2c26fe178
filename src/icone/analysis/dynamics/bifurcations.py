"""The bifurcation diagram."""

from dataclasses import dataclass

import numpy as np

from icone.analysis.dynamics.bench import Bench
from icone.analysis.dynamics.results import COLOURS, Chart, Result, Series, distinct_dots
from icone.analysis.dynamics.sweeps import Sweep, axis_of
from icone.analysis.dynamics.system import System, check_counts, room
from icone.errors import listing
from icone.network import Network
from icone.network.models import Floats
from icone.network.naming import Ref

_COMPARED = 500
"""Of the last steps. Fewer might catch a slow oscillation at two different phases."""


@dataclass(frozen=True, eq=False, repr=False)
class Bifurcation(Result):
    parameter: str
    neuron: str
    present: float
    """The parameter's value in the network."""
    values: Floats
    rising: Floats
    """The last outputs at each value while the parameter rises, [values, kept]."""
    falling: Floats
    """The same while it falls again, in the same order of values."""
    hysteresis: list[tuple[float, float]]
    """The intervals in which the two sweeps reach different attractors."""

    def describe(self) -> str:
        if not self.hysteresis:
            return f"No hysteresis shows in this range of the {self.parameter}."
        spans = listing((f"from {low:.4g} to {high:.4g}" for low, high in self.hysteresis), 3)
        return f"Hysteresis for a {self.parameter} {spans}."

    def chart(self) -> Chart:
        sweeps = ("falling", self.falling, COLOURS[1]), ("rising", self.rising, COLOURS[0])
        series = [
            Series(name, *distinct_dots(self.values[:, None], outputs), colour)
            for name, outputs, colour in sweeps
        ]
        return Chart(self.parameter, f"output of {self.neuron}", series, x_mark=self.present)


def bifurcation(
    system: System | Network,
    vary: Sweep | Ref,
    neuron: Ref | None = None,
    *,
    steps: int = 1000,
    keep: int = 100,
) -> Bifurcation:
    """Where a neuron's output settles while a parameter rises and falls again.

    Each value gets `steps` steps, from the state that the one before left. The last `keep` count.
    """
    check_counts(steps=steps, keep=keep)
    system, keep = System.of(system), min(keep, steps)
    axis, shown = axis_of(system, vary, 1000), system.shown(neuron)
    places, traced = range(len(axis.values)), max(keep, min(steps // 2, _COMPARED))
    outputs = room(2, len(places), traced, 1)
    bench = Bench(system, axis)
    slots = bench.slots([shown])
    for sweep, order in zip(outputs, (places, reversed(places)), strict=True):
        for place in order:
            bench.set(place)
            bench.nudge()
            bench.trace(steps - traced, slots, sweep[place])
    rising, falling = outputs[:, :, -keep:, 0].copy()
    edges = np.flatnonzero(np.diff(_differ(*outputs[..., 0]), prepend=0, append=0)).reshape(-1, 2)
    # A lone value is one at which the output was still on its way.
    spans = [(float(axis.values[a]), float(axis.values[b - 1])) for a, b in edges if b - a > 1]
    name = system.net.label(shown)
    return Bifurcation(axis.label, name, axis.present, axis.values, rising, falling, spans)


def _differ(rising: Floats, falling: Floats) -> list[bool]:
    """For each value, whether one sweep has an output that is far from all of the other's."""
    return [
        max(_farthest(up, down), _farthest(down, up)) > max(0.01, np.ptp([up, down]) / 5)
        for up, down in zip(np.sort(rising), np.sort(falling), strict=True)
    ]


def _farthest(points: Floats, others: Floats) -> float:
    after = np.searchsorted(others, points)
    neighbours = others.take([after - 1, after], mode="clip")
    return float(np.abs(neighbours - points).min(axis=0).max())
