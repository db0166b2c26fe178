"""Checks for your own constraints and operators: the contracts that the built-in ones meet."""

from icone.testing.constraints import check_constraint
from icone.testing.operators import check_operator
from icone.testing.samples import BrokenContract, heavy_variation, masked_network, sample_network

__all__ = [
    "BrokenContract",
    "check_constraint",
    "check_operator",
    "heavy_variation",
    "masked_network",
    "sample_network",
]
