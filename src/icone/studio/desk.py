"""All that one server holds: its folder and the open documents."""

import threading
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from icone.errors import IconeError
from icone.studio.document import Document
from icone.studio.sources import read_source
from icone.studio.workspace import Workspace


class Desk:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.documents: dict[str, Document] = {}
        self.first: str | None = None
        """The key of what the command line named."""
        self._lock = threading.Lock()

    def open(self, key: str, *, run_code: bool = False) -> Document:
        """The document as it was left, or else read anew."""
        with self._lock:
            if key not in self.documents:
                source = read_source(self.workspace, key, run_code=run_code)
                self.documents[key] = Document(key, source)
            return self.documents[key]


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
