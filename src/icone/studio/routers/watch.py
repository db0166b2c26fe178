"""The live simulation. The page keeps the clock: nothing runs unless it asks for steps."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal
from weakref import WeakKeyDictionary

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, FiniteFloat

from icone.errors import IconeError
from icone.studio.desk import Desk, OpenDocument, TheDesk
from icone.studio.document import Document
from icone.studio.live.session import Key, Session

router = APIRouter(prefix="/watch")
_sessions: WeakKeyDictionary[Document, Session] = WeakKeyDictionary()


class Advance(BaseModel):
    steps: int = Field(default=0, ge=0)
    restart: Literal["first", "same", "next"] | None = None
    signals: list[Key] = Field(default=[], max_length=100)
    after: int = -1
    """The newest sample of these signals that the page has."""
    stage: int | None = None
    """The number of the stage that the page has."""


class Tampering(BaseModel):
    ids: list[int]
    silence: bool = False
    output: FiniteFloat | None = None


class Setting(BaseModel):
    key: str
    value: Any = None


@router.post("/frame")
def frame(desk: TheDesk, document: OpenDocument, wanted: Advance) -> JSONResponse:
    with _session(desk, document) as session:
        if wanted.restart:
            trial = session.simulation.trial + (wanted.restart == "next")
            session.simulation.restart(0 if wanted.restart == "first" else trial)
        session.advance(wanted.steps)
        after = -1 if wanted.restart else wanted.after
        return JSONResponse(session.frame(wanted.signals, after, wanted.stage))


@router.get("/controls")
def controls(desk: TheDesk, document: OpenDocument) -> dict[str, Any]:
    with _session(desk, document) as session:
        return session.controls()


@router.post("/tamper")
def tamper(desk: TheDesk, document: OpenDocument, wanted: Tampering) -> dict[str, Any]:
    with _session(desk, document) as session:
        session.tamper(wanted.ids, wanted.silence, wanted.output)
        return session.controls()


@router.post("/set")
def set_setting(desk: TheDesk, document: OpenDocument, wanted: Setting) -> dict[str, Any]:
    with _session(desk, document) as session:
        session.set(wanted.key, wanted.value)
        return session.controls()


@contextmanager
def _session(desk: Desk, document: Document) -> Iterator[Session]:
    session = _sessions.setdefault(document, Session())
    with session.lock:
        try:
            session.follow(document, desk.scored.get(document))
            yield session
        except IconeError:
            raise
        except Exception as error:
            # A task may be the user's own code, whose mistakes they should see on the page.
            raise IconeError(f"the simulation failed: {type(error).__name__}: {error}") from error
