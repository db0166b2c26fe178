"""One module for each topic. Its `router` answers under `api/`."""

from icone.studio.routers import documents, dynamics, library, watch

ROUTERS = [
    documents.router,
    dynamics.router,
    library.router,
    watch.router,
]
