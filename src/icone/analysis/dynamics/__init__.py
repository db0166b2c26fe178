"""A network or module as a dynamical system. Each tool returns data that can draw itself."""

from icone.analysis.dynamics.attractors import Attractor, ReturnMap, attractor, return_map
from icone.analysis.dynamics.bifurcations import Bifurcation, bifurcation
from icone.analysis.dynamics.exponents import Exponent, Exponents, lyapunov, lyapunov_sweep
from icone.analysis.dynamics.periods import PeriodMap, isoperiodic
from icone.analysis.dynamics.results import Result
from icone.analysis.dynamics.sweeps import Sweep
from icone.analysis.dynamics.system import System

__all__ = [
    "Attractor",
    "Bifurcation",
    "Exponent",
    "Exponents",
    "PeriodMap",
    "Result",
    "ReturnMap",
    "Sweep",
    "System",
    "attractor",
    "bifurcation",
    "isoperiodic",
    "lyapunov",
    "lyapunov_sweep",
    "return_map",
]
