"""Saving and loading networks, by the file's extension."""

import os
import pkgutil
from pathlib import Path

from icone.errors import IconeError, unknown
from icone.network import Network
from icone.network.limits import MAX_FILE_BYTES

# Named, not imported, so that a format costs nothing until it is used.
READERS = {".json": "json_network:read_json", ".onn": "onn:read_onn"}
WRITERS = {".json": "json_network:write_json", ".onn": "onn:write_onn", ".svg": "svg:write_svg"}


def load(path: str | os.PathLike[str]) -> Network:
    """Read a network from a .json or .onn file. Nothing in the file is executed or resolved."""
    path = Path(path)
    reader = _handler(path, READERS)
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise IconeError(f"it is larger than {MAX_FILE_BYTES // 2**20} MB")
        net: Network = pkgutil.resolve_name(reader)(path.read_bytes())
    except OSError as error:
        raise IconeError(f"cannot read {path}: {error.strerror}") from None
    except IconeError as error:
        raise IconeError(f"cannot read {path}: {error}") from None
    return net


def save(net: Network, path: str | os.PathLike[str]) -> None:
    """Write a network as .json or .onn, or draw it as .svg."""
    if not isinstance(net, Network):
        raise IconeError(f"save takes a network, then a path, not {type(net).__name__}")
    write_whole(Path(path), pkgutil.resolve_name(_handler(Path(path), WRITERS))(net))


def write_whole(path: Path, text: str) -> None:
    """Write a file so that a failure leaves what was there."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_text(text, encoding="utf-8")
        partial.replace(path)
    except OSError as error:
        raise IconeError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if partial.is_file():
            partial.unlink()


def _handler(path: Path, handlers: dict[str, str]) -> str:
    if path.suffix.lower() not in handlers:
        raise unknown("network file extension", path.suffix or path.name, handlers)
    return f"icone.formats.{handlers[path.suffix.lower()]}"
