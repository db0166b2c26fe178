"""One module for each topic. Its `router` answers under `api/`."""

from icone.studio.routers import (
    documents,
    dynamics,
    elements,
    inspect,
    layout,
    library,
    mask,
    runs,
    shelf,
    steering,
    watch,
)

ROUTERS = [
    documents.router,
    dynamics.router,
    elements.router,
    inspect.router,
    layout.router,
    library.router,
    mask.router,
    runs.router,
    shelf.router,
    steering.router,
    watch.router,
]
