"""A network at work in its task, which can be changed while it runs."""

from icone.studio.live.simulation import Simulation

__all__ = ["Simulation"]
