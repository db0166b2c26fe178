"""Network files."""

from icone.formats.files import load, save
from icone.formats.json_network import network_from_data, network_to_data

__all__ = ["load", "network_from_data", "network_to_data", "save"]
