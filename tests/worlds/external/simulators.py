"""The example simulator, and simulators that misbehave to order."""

import functools
import socket
import struct
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil

from icone import ExternalTask, Simulator

SOURCE = Path(__file__).parents[3] / "examples/simulator/cart.c"
GREETING = b'ICONE 1 {"sensors": ["in"], "motors": ["out"], "values": ["fitness"], "batch": 2}\n'
NAMES = {"sensors": ["in"], "motors": ["out"], "values": ["fitness"]}


@functools.cache
def _compiled():
    folder = tempfile.TemporaryDirectory()
    strict = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
    subprocess.run(["cc", *strict, SOURCE, "-o", "cart", "-lm"], cwd=folder.name, check=True)
    return folder


def cart_program():
    return Path(_compiled().name, "cart")


def cart_task(objective=None, **fields):
    return ExternalTask(Simulator.ask(cart_program(), **fields), objective, steps=60, rate=20)


@contextmanager
def listening_cart():
    """Gives its address."""
    with subprocess.Popen([cart_program(), "--listen", "0"], stderr=subprocess.PIPE) as robot:
        try:
            yield robot.stderr.readline().split()[-1].decode()
        finally:
            robot.kill()


def shell(script, **fields):
    """A simulator that is a shell script, in which `greet` greets and `init` awaits one trial."""
    helpers = (
        f"greet() {{ printf '%s' '{GREETING.decode()}'; }}; init() {{ head -c 24 >/dev/null; }}"
    )
    return ExternalTask(Simulator(["sh", "-c", f"{helpers}; {script}"], **NAMES, **fields), steps=2)


def data(*rows):
    return struct.pack("<4sI", b"DATA", len(rows)) + np.array(rows, "<f8").tobytes()


class Scripted:
    """Listens at a Unix socket, and answers each message with the next of `replies`."""

    def __init__(self, folder):
        self.address, self.replies, self.heard = str(folder / "s"), [], []
        self._server = socket.create_server(self.address, family=socket.AF_UNIX)
        threading.Thread(target=self._serve, daemon=True).start()

    def task(self, *replies, objective=None, **fields):
        """The first reply is the greeting. After the last, it hangs up."""
        self.replies, self.heard = replies, []
        return ExternalTask(Simulator(address=self.address, **NAMES | fields), objective, steps=2)

    def close(self):
        self._server.shutdown(socket.SHUT_RDWR)
        self._server.close()

    def _serve(self):
        with suppress(OSError):
            while client := self._server.accept()[0]:
                threading.Thread(target=self._talk, args=[client], daemon=True).start()

    def _talk(self, client):
        (first, *rest), heard = self.replies, self.heard
        with client, suppress(OSError):
            client.sendall(first)
            for reply in rest:
                heard.append(client.recv(1000))
                client.sendall(reply)


def running(mark):
    """The living processes whose command line holds this, after a moment in which to end."""
    for _ in range(1000):
        found = [
            process
            for process in psutil.process_iter(["cmdline"])
            if any(str(mark) in word for word in process.info["cmdline"] or ())
        ]
        if not found:
            break
        time.sleep(0.01)
    return found
