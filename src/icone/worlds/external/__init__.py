"""A simulator or robot in another process, behind a pipe or a socket."""

from icone.worlds.external.simulator import Simulator
from icone.worlds.external.task import ExternalTask

__all__ = ["ExternalTask", "Simulator"]
