"""Symmetry (thesis 4.2)."""

from typing import Literal

from icone.constraints.clone import Clone


class Mirror(Clone):
    """A clone that is drawn as its master's mirror image, for the two sides of a robot.

    A sensor or motor whose direction reverses in the mirror needs the tag `flip` on one side.
    """

    layout: Literal["horizontal", "vertical", "both"] = "horizontal"
    """Which way the drawing is reversed. It has no effect on function."""
