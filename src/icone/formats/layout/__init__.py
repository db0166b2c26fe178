"""Where a drawing puts each neuron and module."""

from icone.formats.layout.blocks import RADIUS, Block, Place
from icone.formats.layout.labels import short_name, text_width
from icone.formats.layout.tree import layout

__all__ = ["RADIUS", "Block", "Place", "layout", "short_name", "text_width"]
