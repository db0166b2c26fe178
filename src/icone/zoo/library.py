"""Modules by name: the built-in ones, and those in a folder that a group shares."""

import os
import pkgutil
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from icone.errors import IconeError, unknown
from icone.zoo.modules import CATALOGUE

if TYPE_CHECKING:
    from icone.network import Network

FOLDER_VARIABLE = "ICONE_LIBRARY"
_NAME = re.compile(r"\w[\w-]{0,99}")


class _UnknownModule(IconeError, KeyError):
    """Also a `KeyError`, as a mapping's `get` expects."""

    __str__ = BaseException.__str__


class Library(Mapping[str, "Network"]):
    """Each look-up gives a fresh module. One in the folder hides a built-in one of its name.

    The folder holds one JSON file per module. By default it is that in `ICONE_LIBRARY`, if set.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        folder = folder or os.environ.get(FOLDER_VARIABLE)
        self.folder = Path(folder).expanduser().absolute() if folder else None
        if self.folder and self.folder.is_file():
            raise IconeError(f"a library is a folder, but {self.folder} is a file")

    def __repr__(self) -> str:
        return f"Library({str(self.folder)!r})" if self.folder else "Library()"

    def __iter__(self) -> Iterator[str]:
        return iter(CATALOGUE | self._files())

    def __len__(self) -> int:
        return len(CATALOGUE | self._files())

    def __contains__(self, name: object) -> bool:
        return name in CATALOGUE or name in self._files()

    def __getitem__(self, name: str) -> "Network":
        if file := self._file(name):
            from icone.formats import load

            return load(file)
        module: Network = pkgutil.resolve_name(f"icone.zoo.modules.{CATALOGUE[name][0]}")()
        return module

    def description(self, name: str) -> str:
        """What a module does, in a line."""
        if self._file(name):
            return str(self[name].tags.get("description", ""))
        return CATALOGUE[name][1]

    def save(
        self,
        net: "Network",
        name: str,
        module: str | int | None = None,
        description: str = "",
        overwrite: bool = False,
    ) -> Path:
        """Keep one module of a network, or the whole network as one. Returns the new file."""
        from icone.formats import save  # listing the library needs neither of these
        from icone.network import Network

        if not isinstance(net, Network):
            raise IconeError(f"save takes a network, then a name, not {type(net).__name__}")
        if self.folder is None:
            raise IconeError(f"cannot save {name}: give Library a folder, or set {FOLDER_VARIABLE}")
        if not _NAME.fullmatch(name):
            raise IconeError(f"a module's name is up to 100 letters, digits, _ and -, not {name!r}")
        if name in self and not overwrite:
            raise IconeError(
                f"the library has a module {name}; rename yours, or pass overwrite=True"
            )
        saved, file = net.as_module(name, module), self.folder / f"{name}.json"
        saved.set_tags({**saved.tags, "description": description})
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            # Claims the name, which a colleague may have taken since the check above.
            file.touch(exist_ok=overwrite)
        except OSError as error:
            raise IconeError(f"cannot write {file}: {error.strerror}") from None
        try:
            save(saved, file)
        finally:
            if not file.stat().st_size:
                file.unlink()
        return file

    def _files(self) -> dict[str, Path]:
        files = sorted(self.folder.glob("*.json")) if self.folder else []
        return {file.stem: file for file in files if _NAME.fullmatch(file.stem)}

    def _file(self, name: str) -> Path | None:
        """None for a built-in module."""
        if name not in self:
            raise _UnknownModule(*unknown("library module", name, self).args)
        return self._files().get(name)
