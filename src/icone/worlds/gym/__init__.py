"""Gymnasium's environments as tasks. Gymnasium is imported only once an environment is made."""

from icone.worlds.gym.making import portable_spec
from icone.worlds.gym.task import GymTask

__all__ = ["GymTask", "portable_spec"]
