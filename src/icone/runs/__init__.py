"""Run folders and their database."""

from icone.runs.run import Run

__all__ = ["Run"]
