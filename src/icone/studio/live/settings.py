"""The settings of a task that the page may change."""

from collections.abc import Iterator
from functools import reduce
from typing import Any, Literal, get_args, get_origin

from icone.evolution.settings import settings_of
from icone.worlds import AnyTask


def adjustable(task: AnyTask) -> Iterator[dict[str, Any]]:
    """Numbers, switches and choices. Free text is left out, since it may name files or code."""
    for key, (path, value, description) in settings_of(task).items():
        *owners, name = path.split(".")
        owner = reduce(lambda part, step: getattr(part, step, None), owners, task)  # type: ignore[arg-type, return-value]
        field = getattr(type(owner), "model_fields", {}).get(name)
        kind = field and field.annotation
        choices = get_args(kind) if get_origin(kind) is Literal else None
        if choices or _is_numeric(value):
            yield {"key": key, "value": value, "description": description, "choices": choices}


def _is_numeric(value: object) -> bool:
    if isinstance(value, tuple | list):
        return bool(value) and all(map(_is_numeric, value))
    return isinstance(value, int | float) and abs(value) < float("inf")
