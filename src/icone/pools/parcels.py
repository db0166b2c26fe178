"""Files that travel to a machine once, under a name that follows from their content."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

from icone.errors import IconeError, listing

MAX_BYTES = 2**30
_shelf = Path()


class File(NamedTuple):
    content: bytes
    executable: bool = False


class Parcel(NamedTuple):
    name: str
    files: Mapping[str, File]
    """By their paths within the parcel."""

    @classmethod
    def of(cls, files: Mapping[str, File], origin: bytes = b"") -> Self:
        """Equal files of different `origin` make different parcels."""
        digest = hashlib.sha256(origin)
        for path, (content, executable) in sorted(files.items()):
            digest.update(repr((path, len(content), executable)).encode())
            digest.update(content)
        return cls(digest.hexdigest()[:24], files)

    def unpack(self, shelf: Path) -> None:
        (shelf / self.name).mkdir(exist_ok=True)
        for name, (content, executable) in self.files.items():
            (path := shelf / self.name / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            path.chmod(0o700 if executable else 0o600)


def read_files(paths: Mapping[str, Path]) -> dict[str, File]:
    try:
        facts = {name: path.stat() for name, path in paths.items()}
        if sum(each.st_size for each in facts.values()) > MAX_BYTES:
            raise IconeError(
                f"more than {MAX_BYTES // 2**20:,} MB would travel to each worker "
                f"({listing(map(str, paths.values()), 3)}); if the workers can read these "
                "files themselves, name them by a str, not by a Path"
            )
        return {n: File(paths[n].read_bytes(), bool(facts[n].st_mode & 0o100)) for n in paths}
    except OSError as error:
        raise IconeError(f"cannot send {error.filename} to workers: {error.strerror}") from None


def use_shelf(folder: Path) -> None:
    """In a worker process: where the parcels lie."""
    global _shelf
    _shelf = folder


def shelf() -> Path:
    return _shelf
