"""What must be alike on two machines for them to give the same results."""

import hashlib
import math
import platform
import sys
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from icone.versions import changed_versions, library_versions

_FUNCTIONS = "exp", "expm1", "log", "log1p", "sin", "cos", "tan", "tanh", "sqrt"


class Machine(NamedTuple):
    versions: dict[str, str]
    """Of what is installed."""
    cpu: str
    """Equal where the processor and the system's maths library round alike."""

    @classmethod
    def here(cls) -> Self:
        versions = {"Python": "{}.{}".format(*sys.version_info)}
        versions |= library_versions("cloudpickle", "distributed")
        # Installs from git share a version number.
        versions["icone"] = f"{versions.get('icone')} (code {_code()})"
        return cls(versions, f"{platform.machine()}-{_arithmetic()}")

    def differences(self, other: Self) -> list[str]:
        changed = changed_versions(self.versions, other.versions)
        return [f"{name} {theirs} instead of {ours}" for name, (ours, theirs) in changed.items()]


def _code() -> str:
    files = sorted(Path(__file__).parents[1].rglob("*.py"), key=lambda file: file.parts)
    return _hash("".join(file.read_text(encoding="utf-8") for file in files).encode())


def _arithmetic() -> str:
    """Tries it out, since processors of many names compute alike."""
    x = np.arange(1, 2**14 + 1) / 1637
    results = [np.array(list(map(getattr(math, name), x.tolist()))) for name in _FUNCTIONS]
    for each in x, x.astype(np.float32):
        results += [getattr(np, name)(each) for name in _FUNCTIONS]
        matrix = each[:900].reshape(30, 30)  # Too small for threads to play a part.
        results += [each**1.7, np.arctan2(each, 3), matrix @ matrix, matrix @ matrix[0]]
    return _hash(b"".join(result.tobytes() for result in results))


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]
