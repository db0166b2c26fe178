"""Networks as C99 source for a robot's own processors."""

from icone.formats.c.compiled import CompiledC
from icone.formats.c.files import write_c

__all__ = ["CompiledC", "write_c"]
