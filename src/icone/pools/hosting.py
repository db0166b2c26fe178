"""Inside a Dask worker, where each thread passes its jobs on to a process of the client's own.

So threads do not share a lock on Python or a user's classes, and a crash or a hang in one
client's code costs the cluster no worker.
"""

import multiprocessing
import shutil
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from icone.errors import IconeError
from icone.pools.machine import Machine
from icone.pools.parcels import Parcel
from icone.pools.pool import Departed, Job
from icone.pools.process import Process

IDLE_SECONDS = 600.0
"""The processes of a client that was killed end by themselves."""


class _Guest(NamedTuple):
    shelf: Path
    processes: list[Process]


_guests: dict[str, _Guest] = {}


def describe() -> tuple[dict[str, str], str]:
    """Plain data, which any version can read."""
    versions, cpu = Machine.here()
    return versions, cpu


def check_in(guest: str, dask_worker: Any) -> None:
    check_out(guest, dask_worker)
    # A nanny starts its worker as a daemon, which may have no children. Ours end with it.
    multiprocessing.current_process().daemon = False
    shelf = Path(tempfile.mkdtemp(prefix="icone-", dir=dask_worker.local_directory)).resolve()
    processes = [Process(shelf, IDLE_SECONDS) for _ in range(dask_worker.state.nthreads)]
    _guests[guest + dask_worker.address] = _Guest(shelf, processes)


def receive(guest: str, parcel: Parcel, dask_worker: Any) -> None:
    shelf = _guest(guest, dask_worker.address).shelf
    try:
        parcel.unpack(shelf)
    except OSError as error:
        raise IconeError(f"cannot write in {shelf}: {error.strerror}") from None


def relay(guest: str, address: str, slot: int, call: bytes, hang_seconds: float) -> Any:
    """Errors are returned, since Dask would log them with all their arguments."""
    try:
        return _guest(guest, address).processes[slot].submit(Job(call, (), hang_seconds)).result()
    except Exception as error:
        return error


def check_out(guest: str, dask_worker: Any) -> None:
    if left := _guests.pop(guest + dask_worker.address, None):
        for process in left.processes:
            process.close()
        shutil.rmtree(left.shelf, ignore_errors=True)


def _guest(guest: str, address: str) -> _Guest:
    if guest + address not in _guests:
        raise Departed  # Another worker has taken over the address.
    return _guests[guest + address]
