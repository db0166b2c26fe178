"""Saving and loading networks, by the file's extension."""

import os
import pkgutil
import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from icone.errors import IconeError, listing, unknown
from icone.network import Network
from icone.network.limits import MAX_FILE_BYTES

# Named, not imported, so that a format costs nothing until it is used.
READERS = {".json": "json_network:read_json", ".onn": "onn:read_onn"}
WRITERS = {
    ".json": "json_network:write_json",
    ".onn": "onn:write_onn",
    ".svg": "svg:write_svg",
    ".c": "c:write_c",
}


def load(path: str | os.PathLike[str]) -> Network:
    """Read a network from a .json or .onn file. Nothing in the file is executed or resolved."""
    path = Path(path)
    reader = _handler(path, READERS)
    try:
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise IconeError("it is no regular file")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise IconeError(f"it is larger than {MAX_FILE_BYTES // 2**20} MB")
        net: Network = pkgutil.resolve_name(reader)(path.read_bytes())
    except OSError as error:
        raise IconeError(f"cannot read {path}: {error.strerror}") from None
    except MemoryError:
        raise IconeError(f"cannot read {path}: it does not fit into memory") from None
    except IconeError as error:
        raise IconeError(f"cannot read {path}: {error}") from None
    return net


def save(net: Network, path: str | os.PathLike[str], **options: Any) -> None:
    """Write a network as .json or .onn, draw it as .svg, or export it as .c with a header.

    Only C has options: `numbers` ("float", "double" or "fixed"), `fade_in` (milliseconds),
    `rate` (steps per second), `task` (for its rate and ranges) and `boards`.
    """
    if not isinstance(net, Network):
        raise IconeError(f"save takes a network, then a path, not {type(net).__name__}")
    path = Path(path)
    writer = pkgutil.resolve_name(_handler(path, WRITERS))
    if path.suffix.lower() == ".c":
        write_together(writer(net, path, **options))
    elif options:
        raise IconeError(f"only a .c file has options ({listing(options)}), and {path} is none")
    else:
        write_whole(path, writer(net))


def write_whole(path: Path, text: str) -> None:
    """Write a file so that a failure leaves what was there."""
    write_together({path: text})


def write_together(texts: Mapping[Path, str]) -> None:
    """Write all of the files, or leave them all as they were."""
    *others, last = texts
    try:
        with ExitStack() as cleanup, ExitStack() as undo:
            partial = {}
            for path, text in texts.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                partial[path] = _scratch(path, "partial", cleanup)
                partial[path].write_text(text, encoding="utf-8")
            for path in others:
                if path.is_file():
                    undo.callback(
                        Path(shutil.copy2(path, _scratch(path, "old", cleanup))).replace, path
                    )
                    partial[path].replace(path)
                else:
                    undo.callback(partial[path].replace(path).unlink)
            partial[path := last].replace(last)
            undo.pop_all()
    except OSError as error:
        raise IconeError(f"cannot write {path}: {error.strerror}") from None


def _scratch(path: Path, kind: str, cleanup: ExitStack) -> Path:
    scratch = path.with_name(f".{path.name}.{os.getpid()}.{kind}")
    cleanup.callback(scratch.unlink, missing_ok=True)
    return scratch


def _handler(path: Path, handlers: dict[str, str]) -> str:
    if path.suffix.lower() not in handlers:
        raise unknown("network file extension", path.suffix or path.name, handlers)
    return f"icone.formats.{handlers[path.suffix.lower()]}"
