"""Settings as people type them: KEY=VALUE."""

import json
from typing import Any

from icone.errors import IconeError

_WORDS = {"true": True, "false": False, "none": None, "null": None}


def parse_settings(assignments: list[str] | None) -> dict[str, Any]:
    settings = {}
    for assignment in assignments or ():
        key, equals, text = assignment.partition("=")
        if not equals:
            raise IconeError(f"--set takes KEY=VALUE, not {assignment!r}")
        settings[key] = _value(text.strip())
    return settings


def _value(text: str) -> Any:
    """JSON, or items with commas between them, or else the text itself."""
    try:
        return json.loads(text)
    except ValueError:
        if "," in text or text.startswith("["):
            return [_value(item.strip()) for item in text.strip("[]()").split(",") if item.strip()]
        return _WORDS.get(text.lower(), text)
