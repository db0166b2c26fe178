"""Whole searches, each chosen by one word."""

from collections.abc import Mapping
from typing import Any

from icone.errors import unknown
from icone.evolution.strategies import Hybrid, Tournament

Presets = Mapping[str, Mapping[str, Any]]
BUILT_IN: Presets = {"default": {"strategy": Hybrid()}, "thesis": {"strategy": Tournament()}}


def preset_fields(name: Any, own: Presets) -> dict[str, Any]:
    """The fields of an experiment that a preset fills: the built-in ones, then its own."""
    if name not in (known := [*BUILT_IN, *own]):
        raise unknown("preset", str(name), dict.fromkeys(known))
    return {**BUILT_IN.get(name, {}), **own.get(name, {})}
