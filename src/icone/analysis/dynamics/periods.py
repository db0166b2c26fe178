"""The iso-periodic map."""

from dataclasses import dataclass

import numpy as np

from icone.analysis.dynamics.bench import Bench
from icone.analysis.dynamics.results import COLOURS, Chart, Raster, Result
from icone.analysis.dynamics.sweeps import Sweep, axis_of
from icone.analysis.dynamics.system import System, check_counts, room
from icone.control.orbits import shortest_period
from icone.errors import IconeError
from icone.network import Network
from icone.network.models import Floats
from icone.network.naming import Ref

TOLERANCE = 1e-6
"""Outputs that differ by no more than this are the same."""
_REST, _OTHER, _NONE = "#d5dae1", "#8b95a3", "#30363f"


@dataclass(frozen=True, eq=False, repr=False)
class PeriodMap(Result):
    parameters: tuple[str, str]
    present: tuple[float, float]
    """The parameters' values in the network."""
    x: Floats
    y: Floats
    periods: np.ndarray
    """[y, x]. 1 is a fixed point. 0 is chaos, quasi-periodicity or a period above `longest`."""
    longest: int

    def describe(self) -> str:
        rest, cycle, none = (np.mean(np.minimum(self.periods, 2) == kind) for kind in (1, 2, 0))
        return (
            f"{rest:.0%} of the map comes to rest, {cycle:.0%} repeats, "
            f"and {none:.0%} has no period up to {self.longest}."
        )

    def chart(self) -> Chart:
        found, counts = np.unique(self.periods[self.periods > 1], return_counts=True)
        commonest = sorted(found[np.argsort(-counts, kind="stable")][: len(COLOURS)])
        classes = [
            ("at rest", _REST, self.periods == 1),
            *((f"period {p}", COLOURS[k], self.periods == p) for k, p in enumerate(commonest)),
            ("other periods", _OTHER, ~np.isin(self.periods, [0, 1, *commonest])),
            ("no period", _NONE, self.periods == 0),
        ]
        classes = [each for each in classes if each[2].any()]
        cells = np.argmax([where for _, _, where in classes], axis=0)
        raster = Raster(self.x, self.y, cells, [each[:2] for each in classes])
        return Chart(*self.parameters, (), raster, *self.present)


def isoperiodic(
    system: System | Network,
    x: Sweep | Ref,
    y: Sweep | Ref,
    *,
    transient: int = 1000,
    longest: int = 32,
) -> PeriodMap:
    """The period of all outputs for each pair of values, each time from the same start."""
    check_counts(longest=longest)
    check_counts(0, transient=transient)
    system = System.of(system)
    across, up = axis_of(system, x, 150), axis_of(system, y, 150)
    if across.id == up.id:
        raise IconeError(f"the map needs two parameters, not the {up.label} twice")
    periods = room(len(up.values), len(across.values))
    bench = Bench(system, across, up)
    slots, outputs = bench.slots(bench.moving), room(2 * longest, len(bench.moving))
    for row, column in np.ndindex(periods.shape):
        bench.set(column, row)
        bench.restart()
        bench.trace(transient, slots, outputs)
        periods[row, column] = shortest_period(outputs, longest, TOLERANCE)
    labels, present = (across.label, up.label), (across.present, up.present)
    return PeriodMap(labels, present, across.values, up.values, periods.astype(int), longest)
