"""What tells a study that an experiment is still the one from which its runs were made."""

import hashlib
import inspect
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from icone.declared import declared_class, to_data
from icone.evolution import Experiment
from icone.evolution.user_code import user_classes


def fingerprint(experiment: Experiment, stored: Any = None) -> str:
    """Covers its settings and mask, the files that it names, and the source of its own classes.

    Given the experiment as a run has `stored` it, this is the fingerprint that it had then.
    """
    parts = [json.loads(json.dumps(_as_then(to_data(experiment), stored)), object_hook=_by_content)]
    for cls in user_classes(experiment):
        with suppress(OSError, TypeError):  # A notebook's classes have no source.
            parts.append(inspect.getsource(cls))
    return text_hash(json.dumps(parts, sort_keys=True))


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def _by_content(data: dict[str, Any]) -> Any:
    is_file = data.keys() == {"file"} and Path(data["file"]).is_file()
    return hashlib.sha256(Path(data["file"]).read_bytes()).hexdigest() if is_file else data


def _as_then(now: Any, then: Any) -> Any:
    """Without the fields that icone has gained since, where they have their defaults."""
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(_as_then, now, then))
    if not (isinstance(now, dict) and isinstance(then, dict)):
        return now
    return {
        key: _as_then(value, then.get(key))
        for key, value in now.items()
        if key in then or not _has_default(now, key)
    }


def _has_default(data: dict[str, Any], key: str) -> bool:
    cls = declared_class(data["type"]) if isinstance(data.get("type"), str) else None
    field = cls.model_fields.get(key) if cls else None
    if field is None or field.is_required():
        return False
    return bool(to_data(field.get_default(call_default_factory=True)) == data[key])
