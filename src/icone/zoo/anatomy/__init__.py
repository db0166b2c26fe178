"""Masks derived from a robot's body: its limbs, which of them are alike, and its mirror."""

from icone.zoo.anatomy.derivation import DerivedMask, Oscillators, derive_mask, mask_of_model
from icone.zoo.anatomy.pairing import pair_in_order
from icone.zoo.anatomy.quantities import Axis, Quantity

__all__ = [
    "Axis",
    "DerivedMask",
    "Oscillators",
    "Quantity",
    "derive_mask",
    "mask_of_model",
    "pair_in_order",
]
