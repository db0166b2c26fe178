"""Telling controllers apart by what they do and by what they use."""

from icone.analysis.variants.classes import Variant, classify, differences
from icone.analysis.variants.descriptors import DESCRIPTORS, Descriptor
from icone.analysis.variants.profile import Profile, profile_network

__all__ = [
    "DESCRIPTORS",
    "Descriptor",
    "Profile",
    "Variant",
    "classify",
    "differences",
    "profile_network",
]
