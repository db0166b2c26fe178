"""The largest Lyapunov exponent."""

from dataclasses import dataclass

import numpy as np

from icone.analysis.dynamics.bench import Bench
from icone.analysis.dynamics.results import COLOURS, Chart, Result, Series
from icone.analysis.dynamics.sweeps import Sweep, axis_of
from icone.analysis.dynamics.system import System, check_counts, room
from icone.network import Network
from icone.network.models import Floats
from icone.network.naming import Ref

NEUTRAL = 0.01
"""An exponent within this of 0 is taken for 0."""
_LABEL = "largest Lyapunov exponent, per step"


@dataclass(frozen=True, eq=False, repr=False)
class Exponent(Result):
    exponent: float
    """Per step, in natural logarithms. Minus infinity if a difference vanishes altogether."""
    estimates: Floats
    """The estimate after each step, to judge whether it has converged."""

    def describe(self) -> str:
        if np.isnan(self.exponent):
            return "There is no Lyapunov exponent: the outputs do not stay finite."
        if self.exponent == -np.inf:
            return "Small differences vanish altogether: the Lyapunov exponent is minus infinity."
        kind = "chaos" if self.exponent > 0 else "small differences die out"
        if abs(self.exponent) <= NEUTRAL:
            kind = "small differences hardly change, as on a smooth oscillation"
        return f"The largest Lyapunov exponent is {self.exponent:z.3f} per step: {kind}."

    def chart(self) -> Chart:
        # The first estimates are wild, and would set the scale.
        count = len(self.estimates)
        steps = np.unique(np.linspace(count // 50, count - 1, 1000).astype(int))
        series = Series("", steps + 1.0, self.estimates[steps], COLOURS[0], line=True)
        return Chart("steps", _LABEL, [series], y_mark=0.0)


@dataclass(frozen=True, eq=False, repr=False)
class Exponents(Result):
    parameter: str
    present: float
    """The parameter's value in the network."""
    values: Floats
    exponents: Floats

    def describe(self) -> str:
        if not (chaotic := self.exponents > NEUTRAL).any():
            return f"No {self.parameter} in this range gives chaos."
        most = np.nanargmax(self.exponents)
        return (
            f"{chaotic.mean():.0%} of the range is chaotic. The exponent is greatest, "
            f"{self.exponents[most]:.3f}, for a {self.parameter} of {self.values[most]:.4g}."
        )

    def chart(self) -> Chart:
        series = Series("", self.values, self.exponents, COLOURS[0], line=True)
        return Chart(self.parameter, _LABEL, [series], x_mark=self.present, y_mark=0.0)


def lyapunov(system: System | Network, *, steps: int = 10_000, transient: int = 1000) -> Exponent:
    """The mean rate at which two nearly equal states move apart. Above 0 is chaos."""
    check_counts(steps=steps)
    check_counts(0, transient=transient)
    rates = Bench(System.of(system)).stretch(room(transient + steps))[transient:]
    estimates = rates.cumsum() / np.arange(1, steps + 1)
    return Exponent(float(estimates[-1]), estimates)


def lyapunov_sweep(
    system: System | Network, vary: Sweep | Ref, *, steps: int = 2000, transient: int = 500
) -> Exponents:
    """The exponent at each value of a parameter, each time from the same start."""
    check_counts(steps=steps)
    check_counts(0, transient=transient)
    system = System.of(system)
    axis, rates = axis_of(system, vary, 500), room(transient + steps)
    bench, exponents = Bench(system, axis), room(len(axis.values))
    for place in range(len(exponents)):
        bench.set(place)
        bench.restart()
        exponents[place] = bench.stretch(rates)[transient:].mean()
    return Exponents(axis.label, axis.present, axis.values, exponents)
