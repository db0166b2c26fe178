"""Limits of size, far above real use. Past them, icone refuses at once."""

MAX_NEURONS = 200_000
MAX_SYNAPSES = 2_000_000
MAX_NESTING = 64
"""Of modules in modules, and of synapses on synapses."""
MAX_FILE_BYTES = 256 * 2**20
MAX_EQUATION_LENGTH = 1000
