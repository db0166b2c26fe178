"""The champions that come with icone."""

from pathlib import Path

from icone.errors import unknown
from icone.formats import load
from icone.network import Network

_FOLDER = Path(__file__).parent / "champions"


def champion(name: str) -> Network:
    """The `marcher`, the `walker` that evolved from it, or the `hardened` walker."""
    if name not in (names := sorted(file.stem for file in _FOLDER.glob("*.json"))):
        raise unknown("champion", name, names)
    return load(_FOLDER / f"{name}.json")
