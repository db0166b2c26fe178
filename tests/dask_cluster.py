"""A Dask scheduler and its workers, each a process, on loopback."""

import json
import os
import subprocess
import sys
import time

import psutil

GUARD = """
import os, sys

def check(path):
    named = isinstance(path, str | bytes | os.PathLike) and os.path.abspath(os.fsdecode(path))
    if named and named.startswith({forbidden!r}):
        raise PermissionError(13, "a worker must not see the client's files", named)

def stat(path, *rest, real=os.stat, **named):
    check(path)
    return real(path, *rest, **named)

# MuJoCo reads unseen, but icone first asks for the age of each file that a model names.
os.stat = stat
events = {{"open", "os.listdir", "os.scandir", "os.mkdir", "os.chdir", "sqlite3.connect"}}
sys.addaudithook(lambda event, given: check(given[0]) if event in events else None)
"""
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(condition, seconds=200):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Cluster:
    """Its processes live in `home`, and fail on touching a path that begins with `forbidden`."""

    def __init__(self, home, forbidden):
        self.home, self._guard, self._started = home, GUARD.format(forbidden=str(forbidden)), []
        self.file = home / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", self.file)
        text = wait_until(lambda: self.file.exists() and self.file.read_text().endswith("}"))
        self.address = text and json.loads(self.file.read_text())["address"]

    def add_worker(self, *options, prelude=""):
        """`prelude` is run in each of the worker's processes before anything else."""
        options = options or ["--nthreads", "1", "--no-nanny"]
        return self._start("worker", self.address, *options, prelude=prelude)

    def kill(self, process):
        family = [process, *process.children(recursive=True)] if process.poll() is None else []
        for member in family:
            member.kill()
        process.wait()

    def close(self):
        for process in reversed(self._started):
            self.kill(process)

    def _start(self, role, *options, prelude=""):
        (folder := self.home / f"{role}-{len(self._started)}").mkdir()
        (folder / "sitecustomize.py").write_text(self._guard + prelude)
        env = os.environ | {"PYTHONPATH": str(folder), "DASK_TEMPORARY_DIRECTORY": str(folder)}
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOCAL, *map(str, options)]
        with (folder / "log").open("w") as log:
            process = psutil.Popen(
                command, cwd=folder, env=env, stdout=log, stderr=subprocess.STDOUT
            )
        process.folder = folder
        self._started.append(process)
        return process
