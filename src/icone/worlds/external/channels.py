"""The two ways to a simulator: starting its program, and connecting to its socket."""

import os
import signal
import socket
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from icone.worlds.external.wire import Fault, Wire

GRACE_SECONDS = 1
"""How long a program has to end by itself, once its input is closed."""
_KEEPER = ["/bin/sh", "-c", f"read _; sleep {GRACE_SECONDS}; kill -s KILL 0"]


class Program:
    """It and all that it starts form a process group, which ends with this object's `close`.

    If this process is killed instead, a shell in the group sees its input close, and ends them.
    Linux's parent-death signal would miss grandchildren, and fire when a mere thread ends.
    """

    def __init__(self, command: Sequence[str], folder: Path) -> None:
        if not folder.is_dir():
            raise Fault(f"cannot start: there is no folder {folder}; set folder to where it is")
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        self._keeper = keeper = subprocess.Popen(
            _KEEPER, stdin=pipe, stdout=nowhere, stderr=nowhere, process_group=0
        )
        try:
            self._process = process = subprocess.Popen(
                command, cwd=folder, stdin=pipe, stdout=pipe, process_group=keeper.pid
            )
        except (OSError, ValueError) as error:
            self._end_group()
            where = f"in {folder}" if os.sep in command[0] else "on the PATH"
            missing = isinstance(error, FileNotFoundError) and f"there is no such program {where}"
            raise Fault(f"cannot start: {missing or _reason(error)}") from None
        assert process.stdin is not None
        assert process.stdout is not None
        self._input, self._output = process.stdin, process.stdout
        self.wire = Wire(self._output.fileno(), self._input.fileno())

    def ending(self) -> str | None:
        """How it ended, if it does so within the grace."""
        with suppress(subprocess.TimeoutExpired):
            status = self._process.wait(GRACE_SECONDS)
            if status < 0:
                return f"was ended by signal {-status} ({signal.strsignal(-status)})"
            return f"exited with status {status}"
        return None

    def close(self) -> None:
        self._input.close()
        try:
            self.ending()
        finally:
            self._process.kill()
            self._end_group()
            self._process.wait()
            self._output.close()

    def _end_group(self) -> None:
        # The keeper is not yet reaped, so the group's number cannot have gone to another.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._keeper.pid, signal.SIGKILL)
        self._keeper.communicate()


class Connection:
    def __init__(self, address: tuple[str, int] | Path, seconds: float) -> None:
        try:
            self._socket = _connected(address, seconds)
        except (OSError, UnicodeError) as error:
            raise Fault(f"cannot be reached: {_reason(error)}") from None
        self.wire = Wire(self._socket.fileno(), self._socket.fileno())

    def ending(self) -> None:
        return None

    def close(self) -> None:
        self._socket.close()


def _connected(address: tuple[str, int] | Path, seconds: float) -> socket.socket:
    if isinstance(address, tuple):
        remote = socket.create_connection(address, seconds)
        # Without this, a message could wait 40 ms for an acknowledgement.
        remote.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return remote
    with socket.socket(socket.AF_UNIX) as local:
        local.settimeout(seconds)
        local.connect(str(address))
        return local.dup()


def _reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
