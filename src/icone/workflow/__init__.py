"""What a user does with experiments and runs. The command line calls the same functions."""

from icone.workflow.champions import prune
from icone.workflow.evolving import evolve, resume
from icone.workflow.experiments import load_experiment
from icone.workflow.judge import score
from icone.workflow.peeling import onion
from icone.workflow.sorting import variants
from icone.workflow.studies import study

__all__ = ["evolve", "load_experiment", "onion", "prune", "resume", "score", "study", "variants"]
