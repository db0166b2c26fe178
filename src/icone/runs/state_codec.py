"""A strategy's state in the database: JSON, with arrays as their exact bytes."""

import base64
import json
from typing import Any

import numpy as np

from icone.errors import IconeError


def encode_state(state: Any) -> str:
    return json.dumps(state, default=_write)


def decode_state(text: str) -> Any:
    return json.loads(text, object_hook=_read)


def _write(value: object) -> Any:
    if not isinstance(value, np.ndarray) or value.dtype.hasobject:
        reason = "it is made of numbers, text, arrays of numbers, and lists or dicts of them"
        raise IconeError(f"a strategy's state cannot hold a {type(value).__name__}: {reason}")
    return {"array": [value.dtype.str, value.shape, base64.b64encode(value.tobytes()).decode()]}


def _read(data: dict[str, Any]) -> Any:
    if data.keys() != {"array"}:
        return data
    dtype, shape, text = data["array"]
    return np.frombuffer(base64.b64decode(text), dtype).reshape(shape).copy()
