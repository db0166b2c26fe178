"""All that one server holds: its folder, and the documents that it opens and saves."""

import threading
import warnings
from contextlib import suppress
from typing import Annotated
from weakref import WeakKeyDictionary

from fastapi import Depends
from starlette.requests import HTTPConnection

from icone.errors import IconeError
from icone.evolution import Experiment
from icone.evolution.changing import after_changes
from icone.formats.files import READERS, save
from icone.formats.onn import write_onn
from icone.network import Network
from icone.runs import Run
from icone.studio.document import Document
from icone.studio.drafts import Drafts
from icone.studio.live.simulation import Scored
from icone.studio.sources import (
    NeedsConsent,
    Source,
    individual,
    open_run,
    read_source,
    restoring,
    stamp,
)
from icone.studio.workspace import Workspace


class Desk:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.drafts = workspace, Drafts(workspace)
        self.documents: dict[str, Document] = {}
        self.first: str | None = None
        """The key of what the command line named."""
        self.scored: WeakKeyDictionary[Document, Scored] = WeakKeyDictionary()
        """For an individual of a run, the trials that it faced."""
        self._trusted: set[str] = set()
        self._lock = threading.Lock()

    def trust(self, run: Run) -> None:
        """The user has started this run, or agreed to its code. They are not asked again."""
        self._trusted.add(_signature(run))

    def trusts(self, run: Run) -> bool:
        return _signature(run) in self._trusted

    def coming_experiment(self, run: Run) -> Experiment:
        """With all changes that the run has accepted. Its code runs only if it is trusted."""
        trusted = self.trusts(run)
        with restoring(self.workspace, self.workspace.name(run.path), trusted) as run:
            experiment = run.experiment(run_code=trusted)
            return after_changes(experiment, run.made_changes(0, run.status.generations + 1))

    def open(self, key: str, *, run_code: bool = False) -> Document:
        """The document as it was left, unless it has nothing unsaved and its source has changed."""
        with self._lock:
            known = self.documents.get(key)
            if known and (known.unsaved or not self.is_outdated(known)):
                return known
            if known:
                self.drafts.flush()
            document = Document(key, source := self._read(key, run_code))
            self.give_task(document, source)
            if known and not document.experiment:
                document.experiment = known.experiment
            self.drafts.restore(document)
            document.keeps_draft = self.drafts.are_possible()
            document.on_change = self.drafts.note
            self.documents[key] = document
            return document

    def give_task(self, document: Document, source: Source) -> None:
        document.experiment = source.experiment or document.experiment
        if source.scored:
            self.scored[document] = source.scored

    def _read(self, key: str, run_code: bool) -> Source:
        with suppress(IconeError):
            run_key = found[0] if (found := individual(key)) else key
            run_code = run_code or self.trusts(open_run(self.workspace, run_key))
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
            self.give_task(document, source)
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


def _signature(run: Run) -> str:
    """Not its id, which any other run could claim."""
    return repr([run.folder, run.seed, run.fact("source")])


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


def _run(desk: TheDesk, run: str) -> Run:
    return open_run(desk.workspace, run)


TheRun = Annotated[Run, Depends(_run)]
