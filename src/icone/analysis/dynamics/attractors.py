"""Where the outputs go when all is left alone: the phase plot and the first-return map."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, cycle

import numpy as np

from icone.analysis.dynamics.bench import Bench
from icone.analysis.dynamics.periods import TOLERANCE
from icone.analysis.dynamics.results import COLOURS, Chart, Result, Series, distinct_dots
from icone.analysis.dynamics.system import System, check_counts, room
from icone.control.orbits import shortest_period
from icone.errors import IconeError
from icone.network import Network
from icone.network.models import Floats
from icone.network.naming import Ref


@dataclass(frozen=True, eq=False, repr=False)
class Attractor(Result):
    neurons: list[str]
    outputs: Floats
    """[starts, steps, neurons]"""
    periods: list[int]
    """For each start, after how many steps these outputs repeat, or 0 if they do not."""
    frequencies: list[float]
    """For each start, how often in a step the first neuron rises through its mean."""

    def describe(self) -> str:
        kinds: dict[int, str] = {}
        for period, frequency in zip(self.periods, self.frequencies, strict=True):
            kinds.setdefault(period, _in_words(period, frequency))
        return f"The outputs {'; from another start they '.join(list(kinds.values())[:3])}."

    def chart(self) -> Chart:
        named = 1 < len(self.outputs) <= len(COLOURS)
        series = [
            Series(f"start {start}" * named, *distinct_dots(orbit[:, 0], orbit[:, 1]), colour)
            for start, orbit, colour in zip(count(1), self.outputs, cycle(COLOURS))
        ]
        across, up = (f"output of {name}" for name in self.neurons[:2])
        return Chart(across, up, series)


@dataclass(frozen=True, eq=False, repr=False)
class ReturnMap(Result):
    neuron: str
    lag: int
    peaks: bool
    earlier: Floats
    later: Floats

    def describe(self) -> str:
        what, unit = ("peak", "peak") if self.peaks else ("output", "step")
        if not len(self.earlier):
            return f"{self.neuron} has too few peaks."
        later = f"{self.lag} {unit}{'s' * (self.lag > 1)} later"
        return f"Each {what} of {self.neuron} against that {later}, {len(self.earlier):,} in all."

    def chart(self) -> Chart:
        what, time = ("peak", "n") if self.peaks else ("output", "t")
        series = Series("", *distinct_dots(self.earlier, self.later), COLOURS[0])
        label = f"{what} of {self.neuron} at {time}"
        return Chart(label, f"{label} + {self.lag}", [series], diagonal=True)


def attractor(
    system: System | Network,
    neurons: Sequence[Ref] = (),
    *,
    steps: int = 5000,
    transient: int = 1000,
    starts: int = 1,
) -> Attractor:
    """The outputs of two or more neurons after the transient.

    All starts but the first are random, which shows attractors that exist side by side.
    """
    check_counts(2, steps=steps)
    check_counts(starts=starts)
    check_counts(0, transient=transient)
    system = System.of(system)
    shown = [system.neuron(ref) for ref in ([neurons] if isinstance(neurons, str) else neurons)]
    others = [id for id in system.telling() if id not in shown]
    shown += [*others, *shown, *others][: max(2 - len(shown), 0)]
    outputs, bench = room(starts, steps, len(shown)), Bench(system)
    for orbit in outputs:
        bench.trace(transient, bench.slots(shown), orbit)
        bench.scatter()
    periods = [shortest_period(orbit, steps // 2, TOLERANCE) for orbit in outputs]
    frequencies = [
        0.0 if period == 1 else _frequency(orbit[:, 0])
        for period, orbit in zip(periods, outputs, strict=True)
    ]
    return Attractor(list(map(system.net.label, shown)), outputs, periods, frequencies)


def return_map(
    system: System | Network,
    neuron: Ref | None = None,
    *,
    lag: int = 1,
    peaks: bool = False,
    steps: int = 5000,
    transient: int = 1000,
) -> ReturnMap:
    """Each output of a neuron against that `lag` steps later, or each peak against a later one."""
    check_counts(steps=steps, lag=lag)
    check_counts(0, transient=transient)
    if lag >= steps:
        raise IconeError(f"the lag cannot be {lag}: it should be less than the {steps} steps")
    system = System.of(system)
    shown, bench = system.shown(neuron), Bench(system)
    outputs = bench.trace(transient, bench.slots([shown]), room(steps, 1))[:, 0]
    if peaks:
        inner = outputs[1:-1]
        outputs = inner[(inner > outputs[:-2]) & (inner >= outputs[2:])]
    return ReturnMap(system.net.label(shown), lag, peaks, outputs[:-lag], outputs[lag:])


def _frequency(signal: Floats) -> float:
    signal = signal - signal.mean()
    before = np.flatnonzero((signal[:-1] < 0) & (signal[1:] >= 0))
    times = before + signal[before] / (signal[before] - signal[before + 1])
    return float((len(times) - 1) / (times[-1] - times[0])) if len(times) > 1 else 0.0


def _in_words(period: int, frequency: float) -> str:
    if period:
        return "come to rest" if period == 1 else f"repeat every {period} steps"
    if frequency:
        return f"do not repeat exactly, and swing once in {1 / frequency:.4g} steps"
    return "have not settled"
