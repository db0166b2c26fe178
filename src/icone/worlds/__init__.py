"""Tasks, and the simulated worlds in which controllers face them."""

from icone.worlds.recording import Recording

__all__ = ["Recording"]
