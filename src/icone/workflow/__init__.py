"""What a user does with experiments and runs. The command line calls the same functions."""

from icone.workflow.evolving import evolve, resume
from icone.workflow.experiments import load_experiment
from icone.workflow.judge import score

__all__ = ["evolve", "load_experiment", "resume", "score"]
