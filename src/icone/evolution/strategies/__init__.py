"""Search methods: each decides which individuals the next generation consists of."""

from icone.evolution.strategies.base import Cohort, Order, Request, Strategy, ranking
from icone.evolution.strategies.cmaes import CMAES
from icone.evolution.strategies.hybrid import Hybrid
from icone.evolution.strategies.niching import Niching
from icone.evolution.strategies.nsga2 import NSGA2
from icone.evolution.strategies.tournament import Tournament

__all__ = [
    "CMAES",
    "NSGA2",
    "Cohort",
    "Hybrid",
    "Niching",
    "Order",
    "Request",
    "Strategy",
    "Tournament",
    "ranking",
]
