"""Changing a run that is under way."""

import time
from pathlib import Path
from typing import Any

from icone.errors import IconeError
from icone.evolution import Change
from icone.runs.fitness_source import code_in
from icone.runs.locking import is_alive, is_held_by_caller
from icone.runs.messages import Answer, Control, answer, send
from icone.runs.run import Location, Run
from icone.runs.status import status

SECONDS_BETWEEN_LOOKS = 0.02


def steer(
    run: Run | Location,
    message: Change | Control | None = None,
    *,
    wait: bool = True,
    **fields: Any,
) -> Answer:
    """Send a run a `Change`, given whole or by its fields, or "pause", "step", "continue", "stop".

    Waits for the answer while the run is evolving, and raises the reason of a refusal. A change to
    a run that is not evolving is kept for its resume. A step or a stop is waited for too.
    `code` may be the `Path` of a file.
    """
    folder = run.path if isinstance(run, Run) else Path(run)
    if isinstance(file := fields.get("code"), Path):
        fields |= code_in(file)
    if message is None or isinstance(message, Change):
        message = (message or Change()).but(**fields)
    elif fields:
        raise IconeError(f"send {message!r} and the change one after the other")
    reply = answer(folder, send(folder, message))
    # From `on_generation`, the run could not answer before this call returns.
    if wait and not is_held_by_caller(folder):
        reply = _awaited(folder, reply)
    if reply.state == "refused":
        raise IconeError(f"the run refuses {reply.description}: {reply.reason}")
    if wait and reply.generation is not None and message in ("step", "stop"):
        _await_rest(folder, reply.generation)
    return reply


def _awaited(folder: Path, reply: Answer) -> Answer:
    """The answer, once it has come or the run has ended."""
    alive = True
    while reply.state == "waiting" and alive:
        if alive := is_alive(folder):
            time.sleep(SECONDS_BETWEEN_LOOKS)
        reply = answer(folder, reply.id)
    return reply


def _await_rest(folder: Path, generation: int) -> None:
    """Someone else may have let it continue meanwhile."""
    while (now := status(folder)).state == "evolving" and now.generations <= generation + 1:
        time.sleep(SECONDS_BETWEEN_LOOKS)
