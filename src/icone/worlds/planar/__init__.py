"""MuJoCo's equations of motion, held in the x-z plane and solved for 16 trials at a time."""

from icone.worlds.planar.engine import PlanarEngine

__all__ = ["PlanarEngine"]
