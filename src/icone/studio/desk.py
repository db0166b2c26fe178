"""All that one server holds: its folder, and the documents that it opens and saves."""

import threading
import warnings
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from icone.errors import IconeError
from icone.formats.files import READERS, save
from icone.formats.onn import write_onn
from icone.network import Network
from icone.studio.document import Document
from icone.studio.drafts import Drafts
from icone.studio.sources import NeedsConsent, Source, read_source, stamp
from icone.studio.workspace import Workspace


class Desk:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.drafts = workspace, Drafts(workspace)
        self.documents: dict[str, Document] = {}
        self.first: str | None = None
        """The key of what the command line named."""
        self._lock = threading.Lock()

    def open(self, key: str, *, run_code: bool = False) -> Document:
        """The document as it was left, unless it has nothing unsaved and its source has changed."""
        with self._lock:
            known = self.documents.get(key)
            if known and (known.unsaved or not self.is_outdated(known)):
                return known
            if known:
                self.drafts.flush()
            document = Document(key, self._read(key, run_code))
            if known and not document.experiment:
                document.experiment = known.experiment
            self.drafts.restore(document)
            document.on_change = self.drafts.note
            self.documents[key] = document
            return document

    def _read(self, key: str, run_code: bool) -> Source:
        try:
            return read_source(self.workspace, key, run_code=run_code)
        except IconeError as error:
            if isinstance(error, NeedsConsent) or key not in self.drafts.listed():
                raise
        # Unsaved work stays within reach when its source is gone or broken.
        return Source("experiment", Network())

    def is_outdated(self, document: Document) -> bool:
        return stamp(self.workspace, document.key) not in (document.stamp, None)

    def revert(self, document: Document, *, run_code: bool = False) -> None:
        """Read the source again. What was there can be had back by undoing."""
        source = read_source(self.workspace, document.key, run_code=run_code)
        with document.lock:
            document.replace("Revert", source.net)
            document.saved, document.stamp = document.net, source.stamp
            document.experiment = source.experiment or document.experiment
        self.drafts.note(document)

    def save(self, document: Document, name: str, *, overwrite: bool = False) -> None:
        """Write the network. Unless that makes a picture, the document is that file from now on."""
        path, key = self.workspace.path(name), self.workspace.name(name)
        with self._lock, document.lock:
            if (other := self.documents.get(key, document)) is not document and other.unsaved:
                raise IconeError(f"{key} is open with unsaved work; save or revert it first")
            found, same = stamp(self.workspace, key), key == document.key
            risks = _omissions(document.net) if path.suffix.lower() == ".onn" else []
            if path.exists() and not (same and found == document.stamp):
                state = "has changed on disk since it was opened" if same else "exists"
                risks.insert(0, f"{key} {state}, and would be replaced")
            if risks and not overwrite:
                raise NeedsConsent("; ".join(risks))
            save(document.net, path)
            if path.suffix.lower() not in READERS:
                return
            old, document.saved = document.key, document.net
            document.key, document.kind, document.stamp = key, "network", stamp(self.workspace, key)
            self.documents[key] = self.documents.pop(old, document)
            self.first = key if self.first == old else self.first
        for each in old, key:
            self.drafts.drop(each)


def _omissions(net: Network) -> list[str]:
    """What NERD's format cannot hold. Its writer only warns, which the page would not show."""
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        write_onn(net)
    return [str(warning.message) for warning in caught or ()]


async def _desk(connection: HTTPConnection) -> Desk:
    desk: Desk = connection.app.state.desk
    return desk


TheDesk = Annotated[Desk, Depends(_desk)]


async def _document(desk: TheDesk, document: str) -> Document:
    if document not in desk.documents:
        raise IconeError(f"{document} is not open; reload the page")
    return desk.documents[document]


OpenDocument = Annotated[Document, Depends(_document)]
"""For a route's parameter: the document of the asking page, which names it in every request."""
