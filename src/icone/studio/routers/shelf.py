"""Finding runs, studies and galleries, and showing their reports."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from icone.analysis.study import Study
from icone.errors import IconeError
from icone.studio.answers import with_nulls
from icone.studio.desk import TheDesk
from icone.studio.runs.shelf import shelf
from icone.studio.runs.studies import sort_into_variants, study_page
from icone.studio.sources import restoring
from icone.workflow.champions import find_runs

router = APIRouter(prefix="/shelf")
MAX_PAGE_BYTES = 200 * 2**20
_PLAY_ALL = """
for (const player of document.querySelectorAll("[data-scene]"))
  iconePlay(player, JSON.parse(player.dataset.scene));
"""


class Consent(BaseModel):
    consent: bool = False


@router.get("")
def listing(desk: TheDesk, visited: Annotated[Sequence[str], Query()] = ()) -> dict[str, Any]:
    return shelf(desk.workspace, visited)


@router.get("/study")
def study(desk: TheDesk, study: str) -> Response:
    return with_nulls(study_page(desk.workspace, study))


@router.post("/variants")
def variants(desk: TheDesk, study: str, wanted: Consent) -> dict[str, Any]:
    found = Study(desk.workspace.sealed(study))
    for folder in find_runs(found):
        with restoring(desk.workspace, desk.workspace.name(folder), wanted.consent) as run:
            if not wanted.consent:
                run.experiment_at(run_code=False)
    sort_into_variants(found.path)
    return {}


@router.get("/page")
def page(desk: TheDesk, file: str) -> dict[str, str]:
    """As data, which no browser takes for a page. See `web/src/runs/Report.tsx`."""
    path = desk.workspace.path(file)
    if path.suffix.lower() != ".html" or not path.is_file():
        raise IconeError("There is no report yet. It is written at the end.")
    if path.stat().st_size > MAX_PAGE_BYTES:
        raise IconeError(f"{file} is too large to show here; the limit is 200 MB")
    try:
        return {"html": path.read_text("utf-8", errors="replace")}
    except OSError as error:
        raise IconeError(f"cannot read {file}: {error.strerror}") from None


@router.get("/player.js")
def player() -> Response:
    """The scripts of reports and galleries, from icone and not from the file that is shown."""
    playing = files("icone.analysis.animation").joinpath("player.js").read_text("utf-8")
    gallery = files("icone.analysis.variants").joinpath("gallery.html").read_text("utf-8")
    showing = gallery.partition("<script>")[2].partition("</script>")[0]
    return Response(playing + showing + _PLAY_ALL, media_type="text/javascript")
