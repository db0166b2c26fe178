"""The web application: the routers, the page's files, and what a mistake answers."""

from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from icone.errors import IconeError
from icone.studio.checking import involved
from icone.studio.desk import Desk
from icone.studio.routers import ROUTERS
from icone.studio.sources import NeedsConsent

PAGE = Path(__file__).parent / "page"


def create_app(desk: Desk) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.desk = desk
    for router in ROUTERS:
        app.include_router(router, prefix="/api")
    app.mount("/", StaticFiles(directory=PAGE, html=True, check_dir=False))
    app.add_exception_handler(IconeError, _mistake)
    app.add_exception_handler(RequestValidationError, _mistake)
    return app


def _mistake(request: Request, error: Exception) -> JSONResponse:
    message = str(error)
    if isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        message = f"{'.'.join(map(str, problem['loc'][1:]))}: {problem['msg']}"
    document = request.app.state.desk.documents.get(request.query_params.get("document"))
    answer = {
        "message": message,
        "elements": involved(document.net, error) if document else [],
        "consent": isinstance(error, NeedsConsent),
    }
    return JSONResponse(answer, 400)
