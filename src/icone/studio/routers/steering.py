"""Starting, controlling, changing and branching runs. Each evolves in a process of its own."""

import shlex
import time
from itertools import count
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, PositiveInt

from icone.analysis.study.results import ARM
from icone.assignments import parse_settings
from icone.errors import IconeError
from icone.runs import Run, messages
from icone.runs.branches import branch
from icone.studio.confinement import refuse_outside_robots
from icone.studio.desk import Desk, TheDesk, TheRun
from icone.studio.runs.edits import Edit, send_edits
from icone.studio.runs.unmade import mail_is_harmless
from icone.studio.sources import BUILT_IN, holds_code
from icone.studio.workspace import RUNS, Workspace
from icone.workflow import detached

router = APIRouter(prefix="/runs")
PATIENCE = 5.0
"""Seconds to wait for a run's answer. A later one reaches the page with the run's progress."""


class Start(BaseModel):
    experiment: str
    seed: int | None = None
    generations: PositiveInt | None = None
    settings: str | None = None
    folder: str | None = None
    workers: PositiveInt | None = None
    paused: bool = False
    consent: bool = False


class Command(BaseModel):
    action: Literal["pause", "step", "stop", "resume"]
    further: PositiveInt | None = None
    """For a run that has finished: how many generations more."""
    consent: bool = False


class Steering(BaseModel):
    edits: list[Edit]
    comment: str | None = None


class Branching(BaseModel):
    after: int
    name: str | None = None


@router.post("/start")
def start(desk: TheDesk, wanted: Start) -> dict[str, str]:
    workspace, key = desk.workspace, wanted.experiment
    experiment: str | Path = key.removeprefix(BUILT_IN)
    if key.lower().endswith(".py") or not key.startswith(BUILT_IN):
        experiment = workspace.path(key)
        if not wanted.consent:
            raise holds_code(key)
    try:
        settings = parse_settings(shlex.split(wanted.settings or ""))
    except ValueError as error:
        raise IconeError(f"settings: {error}") from None
    folder = wanted.folder or _free(workspace, Path(RUNS, f"{Path(experiment).stem}-"))
    options = wanted.model_dump(include={"seed", "generations", "workers"}, exclude_none=True)
    out = workspace.path(folder)
    desk.trust(detached.start(experiment, out, settings=settings, paused=wanted.paused, **options))
    return {"key": workspace.name(out)}


@router.post("/command")
def command(desk: TheDesk, run: TheRun, wanted: Command) -> dict[str, Any]:
    status, action = run.status, wanted.action
    if status.alive or action in ("pause", "stop"):
        messages.send(run.path, "continue" if action == "resume" else action)
        return {}
    _may_run(desk, run, wanted.consent)
    total = wanted.further and status.generations + wanted.further
    detached.resume(run, generations=total, paused=action == "step")
    if action == "step":
        messages.send(run.path, "step")
    return {}


@router.post("/steer")
def steer(desk: TheDesk, run: TheRun, wanted: Steering) -> dict[str, str]:
    id = send_edits(desk, run, wanted.edits, wanted.comment or "")
    deadline = time.monotonic() + PATIENCE
    while (answer := messages.answer(run.path, id)).state == "waiting":
        if not run.status.alive:
            return {"news": "The change is checked and made when you resume the run."}
        if time.monotonic() > deadline:
            return {"news": "The change is checked and made when this generation has ended."}
        time.sleep(0.03)
    if answer.state == "refused":
        return {"news": f"Refused: {answer.reason}", "refused": id}
    return {"news": f"From generation {answer.generation} on: {answer.description}"}


@router.post("/branch")
def make_branch(desk: TheDesk, run: TheRun, wanted: Branching) -> dict[str, str]:
    workspace = desk.workspace
    home = run.path.parent
    if run.path == workspace.root or (home / ARM).exists():  # A branch is no part of a study.
        home = workspace.root / RUNS
    free = _free(workspace, home / f"{run.path.name}.")
    out = workspace.path(home / wanted.name if wanted.name else free)
    made = branch(run, wanted.after, out)
    if desk.trusts(run):
        desk.trust(made)
    return {"key": workspace.name(out)}


def _may_run(desk: Desk, run: Run, consent: bool) -> None:
    if consent:
        desk.trust(run)
    key = desk.workspace.name(run.path)
    refuse_outside_robots(desk.workspace, run)
    if not desk.trusts(run):
        desk.coming_experiment(run)
        if not mail_is_harmless(run):
            raise holds_code(f"A change that waits in {key}")


def _free(workspace: Workspace, stem: Path) -> Path:
    return next(path for n in count(1) if not (path := workspace.path(f"{stem}{n}")).exists())
