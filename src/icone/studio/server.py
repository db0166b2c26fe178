"""Serving the studio on the loopback interface."""

import os
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn

from icone.errors import IconeError, unknown
from icone.evolution.cycle_collector import seldom_collecting
from icone.runs.database import FILE_NAME as RUN_DATABASE
from icone.studio.app import create_app
from icone.studio.desk import Desk
from icone.studio.guard import Guard
from icone.studio.sources import BUILT_IN
from icone.studio.workspace import Workspace
from icone.zoo.catalogue import experiments

HOST = "127.0.0.1"


class Server:
    """The studio on a folder, a file in its folder, a run, or a built-in experiment."""

    def __init__(self, path: str | os.PathLike[str] = ".", port: int = 0) -> None:
        self.desk = _desk_for(Path(path))
        try:
            self._socket = socket.create_server((HOST, port))
        except OSError as error:
            raise IconeError(f"cannot listen on port {port}: {error.strerror}") from None
        # Without this, each small answer would wait 40 ms for an acknowledgement.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.origin = f"http://{HOST}:{self._socket.getsockname()[1]}"
        self.token = secrets.token_hex(16)
        self.url = f"{self.origin}/?token={self.token}"
        config = uvicorn.Config(
            Guard(create_app(self.desk), self.token),
            log_level="warning",
            lifespan="off",
            proxy_headers=False,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Serve until interrupted."""
        try:
            with seldom_collecting():
                self._server.run([self._socket])
        finally:
            self._socket.close()
            self.desk.drafts.flush()

    @contextmanager
    def in_background(self) -> Iterator["Server"]:
        thread = threading.Thread(target=self.run, daemon=True)
        thread.start()
        try:
            yield self
        finally:
            self._server.should_exit = True
            thread.join()


def _desk_for(path: Path) -> Desk:
    if path.is_dir():
        root, first = path, "." if (path / RUN_DATABASE).exists() else None
    elif path.exists():
        root, first = path.resolve().parent, path.resolve().name
    elif str(path) in experiments():
        root, first = Path(), f"{BUILT_IN}{path}"
    else:
        raise unknown("file, folder or experiment", str(path), experiments())
    desk = Desk(Workspace(root))
    if first:
        # To name an experiment file on the command line is to ask for it to run.
        desk.first = desk.open(first, run_code=first.lower().endswith(".py")).key
    return desk
