"""Sending the files that work names along with it, to workers that share no folder."""

import os
import sys
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from icone.errors import IconeError
from icone.evolution.packing import pack, pack_classes
from icone.evolution.user_code import defining_modules, local_modules, named_files, reached_roots
from icone.pools.parcels import File, Parcel, read_files, shelf

LARGEST_REPEATED_BYTES = 16_000
"""What all chunks share goes with each up to this size, and beyond it once to each worker."""
MAX_FILES = 100_000
_MODELS = (".xml", ".mjcf", ".urdf")
_origins: dict[Path, bytes] = {}


class Packed(NamedTuple):
    data: bytes | str
    """A pickle, or the name of the parcel that holds it."""
    parcels: Sequence[Parcel] = ()
    roots: Sequence[str] = ()
    """The folders on the shelf from which code is imported."""


class _Place(NamedTuple):
    """Where a file lies on the shelf. It is a path again when it arrives."""

    name: str
    origin: bytes
    as_text: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrived, tuple(self)


class Shipper:
    """Each `Path` to something that exists comes out on the worker as the path to a copy."""

    def __init__(self) -> None:
        self._known: dict[tuple[Path, int, int], tuple[Parcel, str]] = {}

    def pack(self, value: object, *, shared: bool = False) -> Packed:
        parcels: list[Parcel] = []

        def reduce(path: Path) -> Any:
            return (self._place(path, parcels) or path).__reduce__()

        data = pack(value, reduce)
        return _stowed(data, parcels) if shared else Packed(data, parcels)

    def pack_classes(self, classes: Sequence[type]) -> Packed:
        """The modules and the files that they name keep their layout, and `__file__` follows."""
        roots = reached_roots(defining_modules(classes))
        modules = local_modules(roots)
        files = {each for file in modules.values() for each in (file, *named_files(file))}
        code = Parcel.of(read_files({_unrooted(file): file for file in files}))
        folders = {up for file in files for up in file.parents if up.parent != up}
        inside = {str(path): path for path in files | folders}
        inside |= {str(module.__file__): file for module, file in modules.items()}
        near = {text for text, path in inside.items() if any(map(path.is_relative_to, roots))}
        parcels = [code]

        def place(value: object) -> _Place | None:
            if isinstance(value, Path) and (text := os.path.realpath(value)) not in inside:
                return self._place(value, parcels)
            if isinstance(value, Path) or (isinstance(value, str) and (text := value) in near):
                name = f"{code.name}/{_unrooted(inside[text])}"
                return _Place(name, os.fsencode(value), isinstance(value, str))
            return None

        packed = _stowed(pack_classes(classes, place), parcels)
        return packed._replace(roots=[f"{code.name}/{_unrooted(root)}" for root in roots])

    def _place(self, path: Path, parcels: list[Parcel]) -> _Place | None:
        if not (path.is_file() or path.is_dir()):
            return None
        key = (real := path.resolve()), real.stat().st_mtime_ns, real.stat().st_size
        if key not in self._known:
            parcel, name = _parcel_around(real)
            # The runs of a study each have a copy of the same robot.
            same = (old for old, _ in self._known.values() if old.name == parcel.name)
            self._known[key] = next(same, parcel), name
        parcel, name = self._known[key]
        parcels.append(parcel)
        return _Place(f"{parcel.name}/{name}", os.fsencode(path))


def unstowed(data: bytes | str) -> bytes:
    return data if isinstance(data, bytes) else (shelf() / data / "pickle").read_bytes()


def enter(roots: Sequence[str]) -> None:
    """In a worker: let relative names and late imports find this code's files, and no older."""
    if roots:
        for module in local_modules([shelf()]):
            del sys.modules[module.__name__]
        others = [entry for entry in sys.path if not Path(entry).is_relative_to(shelf())]
        sys.path[:] = [*(str(shelf() / root) for root in roots), *others]
        os.chdir(shelf() / roots[0])


def homeward(path: Path) -> Any:
    """In a worker: reduces a copy's path to that of the original."""
    return Path(os.fsdecode(_origins.get(path, path))).__reduce__()


def _arrived(name: str, origin: bytes, as_text: bool) -> Path | str:
    _origins[path := shelf() / name] = origin
    return str(path) if as_text else path


def _stowed(data: bytes, parcels: list[Parcel]) -> Packed:
    if len(data) <= LARGEST_REPEATED_BYTES:
        return Packed(data, parcels)
    parcel = Parcel.of({"pickle": File(data)})
    return Packed(parcel.name, [*parcels, parcel])


def _parcel_around(path: Path) -> tuple[Parcel, str]:
    """The file with all that it needs, and its own name among them."""
    for folder in path.parents:
        # What a task has bundled into a run belongs together.
        if folder.name == "robot" and (folder.parent / "run.sqlite").exists():
            return _parcel(folder, folder.rglob("*"), path, b"")
    origin = os.fsencode(path)  # A copy's path has to lead back to one original.
    if path.is_dir():
        return _parcel(path, path.rglob("*"), path, origin)
    if path.suffix.lower() in _MODELS:
        from icone.worlds.bundling import bundle  # MuJoCo is slow to import

        with suppress(IconeError), tempfile.TemporaryDirectory() as name:
            folder = Path(name).resolve()
            return _parcel(folder, folder.rglob("*"), bundle(path, folder), origin)
    return _parcel(path.parent, [path], path, origin)


def _parcel(root: Path, paths: Iterable[Path], main: Path, origin: bytes) -> tuple[Parcel, str]:
    if len(listed := list(islice(paths, MAX_FILES + 1))) > MAX_FILES:
        raise IconeError(f"cannot send {root} to workers: it holds more than {MAX_FILES:,} files")
    files = {path.relative_to(root).as_posix(): path for path in listed if path.is_file()}
    return Parcel.of(read_files(files), origin), main.relative_to(root).as_posix()


def _unrooted(path: Path) -> str:
    return path.relative_to(path.anchor).as_posix()
