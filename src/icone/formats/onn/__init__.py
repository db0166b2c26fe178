"""The network files of NERD, the toolkit in which the ICONE method was first built."""

from icone.formats.onn.reader import read_onn
from icone.formats.onn.writer import write_onn

__all__ = ["read_onn", "write_onn"]
