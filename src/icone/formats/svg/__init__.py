"""Drawing a network as SVG."""

from icone.formats.svg.document import write_svg

__all__ = ["write_svg"]
