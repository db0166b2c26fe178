"""Experiments, selection and the generation loop."""

from icone.evolution.change import Change
from icone.evolution.experiment import Experiment, Plan
from icone.evolution.generation import Generation
from icone.evolution.strategy import Order, Strategy, Tournament

__all__ = ["Change", "Experiment", "Generation", "Order", "Plan", "Strategy", "Tournament"]
