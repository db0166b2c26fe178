"""The dynamics tools, for the network or one of its modules."""

from typing import Any, Literal

import numpy as np
from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import BaseModel, FiniteFloat

from icone.analysis import dynamics
from icone.analysis.dynamics import Result, Sweep, System
from icone.analysis.dynamics.results import Chart
from icone.analysis.dynamics.sweeps import axis_of
from icone.errors import IconeError
from icone.studio.desk import OpenDocument
from icone.studio.suggesting import (
    elements_of,
    neurons_to_show,
    parameters_to_vary,
    points_per_axis,
)

router = APIRouter(prefix="/dynamics")
Tool = Literal[
    "bifurcation", "attractor", "return_map", "isoperiodic", "lyapunov", "lyapunov_sweep"
]
_SWEPT = {"bifurcation": (1, 2000), "lyapunov_sweep": (1, 8000), "isoperiodic": (2, 700)}
"""Each tool's number of parameters, and the cost of one point in steps."""


class Range(BaseModel):
    id: int
    low: FiniteFloat | None = None
    high: FiniteFloat | None = None


class Question(BaseModel):
    """Whatever is left open is chosen here, and named in the answer."""

    tool: Tool
    module: int | None = None
    parameters: tuple[Range | None, Range | None] = None, None
    neurons: tuple[int | None, int | None] = None, None
    masked: bool = True
    peaks: bool = False


@router.post("")
def analyze(document: OpenDocument, asked: Question) -> JSONResponse:
    system = System(document.net.copy(), asked.module, masked=asked.masked)
    count, cost = _SWEPT.get(asked.tool, (0, 1))
    given = asked.parameters[:count]
    taken = [each.id for each in given if each]
    telling = neurons_to_show(system, next(iter(taken), None))
    first = system.neuron(asked.neurons[0] or telling[0])
    neurons = [first, asked.neurons[1] or next((id for id in telling if id != first), first)]
    spare, sweeps = parameters_to_vary(system, first, taken), []
    for each in given:
        axis = (
            axis_of(system, Sweep(each.id, each.low, each.high), 2) if each else next(spare, None)
        )
        if axis is None:
            raise IconeError("choose a weight or a bias to vary")
        low, high = axis.values
        sweeps.append(Sweep(axis.id, low, high, points_per_axis(system, count, cost)))
    result = _run(asked, system, sweeps, neurons)
    used = [{"id": id, "low": low, "high": high} for id, low, high, _ in sweeps]
    answer = {"summary": result.describe(), "parameters": used, "neurons": neurons}
    return JSONResponse(answer | {"chart": _drawing(result.chart())})


@router.get("/choices")
def choices(document: OpenDocument, module: int | None = None) -> list[int]:
    """The neurons and synapses that belong to a module."""
    return sorted(elements_of(System(document.net.copy(), module)))


def _run(asked: Question, system: System, sweeps: list[Sweep], neurons: list[int]) -> Result:
    match asked.tool:
        case "bifurcation":
            return dynamics.bifurcation(system, sweeps[0], neurons[0], keep=60)
        case "attractor":
            return dynamics.attractor(system, neurons, steps=3000, starts=4)
        case "return_map":
            return dynamics.return_map(system, neurons[0], peaks=asked.peaks)
        case "isoperiodic":
            return dynamics.isoperiodic(system, *sweeps)
        case "lyapunov":
            return dynamics.lyapunov(system)
        case "lyapunov_sweep":
            return dynamics.lyapunov_sweep(system, sweeps[0])


def _drawing(chart: Chart) -> dict[str, Any]:
    def plain(part: Any) -> Any:
        if isinstance(part, np.ndarray):
            span = np.ptp(finite) if (finite := part[np.isfinite(part)]).size else 0
            digits = min(5 - int(np.log10(span or 1)), 20)
            return np.ma.masked_invalid(part.round(max(digits, 0))).tolist()
        if hasattr(part, "_asdict"):
            return {name: plain(value) for name, value in part._asdict().items()}
        return list(map(plain, part)) if isinstance(part, list) else part

    drawing: dict[str, Any] = plain(chart)
    return drawing
