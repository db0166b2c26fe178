"""The built-in experiments, listed without building them."""

import ast
from pathlib import Path

from icone.errors import unknown

_FILES = {
    path.stem.replace("_", "-"): path
    for path in sorted((Path(__file__).parent / "experiments").glob("[a-z]*.py"))
}


def experiments() -> dict[str, str]:
    """Name → the first line of its description."""
    return {
        name: (ast.get_docstring(ast.parse(path.read_bytes())) or "").partition("\n")[0]
        for name, path in _FILES.items()
    }


def experiment_file(name: str) -> Path:
    if name not in _FILES:
        beside = [f"{name}.py"] * Path(f"{name}.py").is_file()
        raise unknown("experiment", name, [*beside, *_FILES, "or a .py file"])
    return _FILES[name]
