"""Limits of size, far above real use. Past them, icone refuses at once."""

MAX_NEURONS = 200_000
MAX_SYNAPSES = 2_000_000
MAX_NESTING = 64
"""Of modules in modules, and of synapses on synapses."""
MAX_FILE_BYTES = 256 * 2**20
SCREENED_FROM_BYTES = 4 * 2**20
"""A larger file is searched for signs of damage before it is parsed."""
MAX_ADDED_TO_FILE = 10_000
"""By the mask of a network that was just read, beyond as many elements as it has."""
MAX_EQUATION_LENGTH = 1000
