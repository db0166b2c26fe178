"""Unsaved work, kept in a hidden folder so that it outlives the server."""

import hashlib
import json
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from icone.errors import IconeError
from icone.formats import network_from_data, network_to_data
from icone.formats.files import write_whole
from icone.studio.document import Document
from icone.studio.workspace import Workspace

FOLDER = ".icone-drafts"
PAUSE_SECONDS = 2.0
"""A draft is written when the user has made no edit for this long."""


class Drafts:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._due: dict[int, Document] = {}
        self._timer: threading.Timer | None = None
        self._writing = threading.RLock()

    def are_possible(self) -> bool:
        folder = self._workspace.root / FOLDER
        return os.access(folder if folder.exists() else folder.parent, os.W_OK)

    def listed(self) -> Iterator[str]:
        """The keys of the documents that have a draft."""
        with suppress(IconeError):
            for path in sorted(self._workspace.path(FOLDER).glob("*.json")):
                if isinstance(key := self._read(path).get("key"), str):
                    yield key

    def restore(self, document: Document) -> None:
        """Apply the document's draft, as a step that can be undone."""
        with suppress(IconeError):
            draft = self._read(self._path(document.key))
            document.replace("Restore unsaved work", network_from_data(draft.get("network")))
            if document.unsaved:
                # The draft is of the file as it was then, which may have changed since.
                document.stamp = draft.get("stamp")

    def note(self, document: Document) -> None:
        self._due[document.serial] = document
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(PAUSE_SECONDS, self.flush)
        self._timer.daemon = True
        self._timer.start()

    def flush(self) -> None:
        with self._writing:
            while self._due:
                try:
                    self._write(document := self._due.popitem()[1])
                except IconeError as error:
                    document.keeps_draft = False
                    loss = f"unsaved work on {document.key} ends with the studio"
                    warnings.warn(f"{loss}: {error}", stacklevel=1)

    def drop(self, key: str) -> None:
        with self._writing, suppress(OSError, IconeError):
            self._path(key).unlink()
            self._path(key).parent.rmdir()

    def _write(self, document: Document) -> None:
        if not document.unsaved:
            return self.drop(document.key)
        about = {"key": document.key, "stamp": document.stamp}
        draft = json.dumps({**about, "network": network_to_data(document.net)})
        write_whole(self._path(document.key), draft)
        document.keeps_draft = True
        return None

    def _path(self, key: str) -> Path:
        name = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]
        return self._workspace.path(f"{FOLDER}/{name}.json")

    def _read(self, path: Path) -> dict[str, Any]:
        with suppress(OSError, ValueError):
            if isinstance(draft := json.loads(self._workspace.path(path).read_bytes()), dict):
                return draft
        return {}
