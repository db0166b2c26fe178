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


def deferring(filled: Mapping[str, Any], stated: Mapping[str, Any]) -> dict[str, Any]:
    """A preset's fields, with an opening and a schedule that leave the stated ones alone."""
    strategy = stated.get("strategy", filled.get("strategy"))
    foreign = type(strategy) is not type(filled.get("strategy", strategy))

    def kept(values: Mapping[str, Any]) -> dict[str, Any]:
        own = (key for key in values if key not in stated)
        return {key: values[key] for key in own if not (foreign and key.startswith("strategy."))}

    fields = dict(filled)
    if "opening" in fields:
        fields["opening"] = kept(fields["opening"])
    if "schedule" in fields:
        fields["schedule"] = [change.but(set=kept(change.set)) for change in fields["schedule"]]
    return fields
