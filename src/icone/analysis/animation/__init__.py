"""Playing a recording in a page, with no OpenGL."""

from icone.analysis.animation.player import animation_html

__all__ = ["animation_html"]
