"""One module for each topic. Its `router` answers under `api/`."""

from icone.studio.routers import documents

ROUTERS = [
    documents.router,
]
