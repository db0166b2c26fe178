"""The command that opens the browser interface."""

from contextlib import suppress
from typing import Annotated

import typer

from icone.errors import IconeError


def studio(
    path: Annotated[
        str,
        typer.Argument(
            metavar="PATH",
            help="A network, an experiment, a run, or a folder of them. Nothing outside that "
            "folder is read or written.",
        ),
    ] = ".",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on; 0 takes a free one.")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the address in your browser.")] = True,
) -> None:
    """Build and watch networks, and steer runs, in the browser."""
    import gc
    import threading
    import webbrowser

    from icone.studio.app import PAGE
    from icone.studio.server import Server

    if not (PAGE / "index.html").exists():
        raise IconeError(
            "the studio's page is not built. Install Node.js 20.19 or later with npm, then "
            "run `make page` in icone's source folder, or install icone again"
        )
    server = Server(path, port)
    # Searching all that was imported for garbage would now and then stall an edit.
    gc.freeze()
    print(f"The studio is at {server.url}\nPress Ctrl+C to stop it.", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()
