"""Making a robot file fit to simulate. Each step yields a sentence on what it changed."""

from icone.worlds.fitting.fitted import Fitted, fit

__all__ = ["Fitted", "fit"]
