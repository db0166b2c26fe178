"""Looking at a run. None of its code is executed unless the user trusts it."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, ValidationError

from icone.errors import IconeError
from icone.runs.fitness_source import file_on_disk, fitness_source
from icone.runs.schedules import export
from icone.studio.answers import with_nulls
from icone.studio.desk import TheDesk, TheRun
from icone.studio.runs import population, progress, settings
from icone.studio.runs.mask import mask_of
from icone.studio.sources import open_run, read_scored

router = APIRouter(prefix="/runs")
Count = Annotated[int, Query(ge=0, le=10**9)]


class Replay(BaseModel):
    generation: int
    number: int
    consent: bool = False


class Known(BaseModel):
    """What the page has of a run."""

    run: str
    stamp: str = ""
    since: int = Field(default=0, ge=0, le=10**9)
    identity: str = ""


@router.get("/progress")
def news(desk: TheDesk, known: Annotated[Known, Query()]) -> Response:
    folder = desk.workspace.sealed(known.run)
    return with_nulls(progress.progress(folder, known.stamp, known.since, known.identity))


@router.websocket("/progress")
async def news_again(desk: TheDesk, socket: WebSocket) -> None:
    """The same answers at less cost. A fault ends it, and the page then asks the route why."""
    await socket.accept()
    with suppress(IconeError, ValidationError, WebSocketDisconnect):
        async for question in socket.iter_text():
            answer = await run_in_threadpool(news, desk, Known.model_validate_json(question))
            await socket.send_text(bytes(answer.body).decode())


@router.get("/curves")
def curves(
    desk: TheDesk,
    figure: Literal["champion", "best", "mean", "diversity", "synapses"],
    runs: Annotated[list[str], Query(max_length=50)] = [],  # noqa: B006 (FastAPI copies it)
) -> Response:
    found = []
    for key in runs:
        with suppress(IconeError):  # The list of runs shows which cannot be read.
            found.append({"key": key, **progress.curve(open_run(desk.workspace, key), figure)})
    return with_nulls(found)


@router.get("/generation")
def table(
    run: TheRun,
    generation: Count,
    sort: str = "fitness",
    descending: bool = True,
    offset: Count = 0,
) -> Response:
    return with_nulls(population.table(run, generation, sort, descending, offset))


@router.get("/individual")
def portrait(run: TheRun, generation: Count, number: Count) -> Response:
    return with_nulls(population.portrait(run, generation, number))


@router.post("/trials")
def prepare_replay(desk: TheDesk, run: TheRun, wanted: Replay) -> dict[str, Any]:
    """Give an individual's document the trials that scored it."""
    if wanted.consent:
        desk.trust(run)
    key, who = desk.workspace.name(run.path), (wanted.generation, wanted.number)
    document = desk.open(f"individual:{who[0]}:{who[1]}:{key}")
    scored, experiment = desk.scored.get(document), document.experiment
    if not (scored and experiment and experiment.task is scored.trials.task):
        desk.give_task(document, read_scored(desk.workspace, key, *who, run_code=desk.trusts(run)))
    return {}


@router.get("/settings")
def setting_rows(desk: TheDesk, run: TheRun) -> Response:
    experiment = None
    with suppress(IconeError):
        experiment = desk.coming_experiment(run)
    return with_nulls(settings.setting_rows(run, experiment))


@router.get("/mask")
def mask(run: TheRun) -> Response:
    return with_nulls(mask_of(run))


@router.get("/code")
def code(desk: TheDesk, run: TheRun) -> dict[str, Any]:
    file = None
    with suppress(IconeError):
        file = (path := file_on_disk(run)) and desk.workspace.name(path)
    return {"text": fitness_source(run), "file": file}


@router.get("/schedule")
def schedule(run: TheRun) -> dict[str, Any]:
    text, notes = export(run)
    return {"name": f"{run.path.name}-schedule.json", "text": text, "notes": notes}
