"""Experiments, search methods and the generation loop."""

from icone.evolution.change import Change
from icone.evolution.experiment import Experiment, Plan
from icone.evolution.generation import Generation
from icone.evolution.strategies import (
    CMAES,
    NSGA2,
    Cohort,
    Hybrid,
    Niching,
    Order,
    Strategy,
    Tournament,
)

__all__ = [
    "CMAES",
    "NSGA2",
    "Change",
    "Cohort",
    "Experiment",
    "Generation",
    "Hybrid",
    "Niching",
    "Order",
    "Plan",
    "Strategy",
    "Tournament",
]
