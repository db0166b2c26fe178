"""Inside a worker process: doing a job, and telling how it went."""

import os
import pickle
import signal
import threading
import time
import traceback
from pathlib import Path

from icone.pools.parcels import use_shelf
from icone.pools.watchdog import VARIABLE, watched

PARENT_CHECK_SECONDS = 0.1
STUCK_STATUS = 124


class RemoteTraceback(Exception):
    """Where an error arose in a worker."""


def begin(parent: int, shelf: Path | None) -> None:
    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(PARENT_CHECK_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    if shelf:
        use_shelf(shelf)


def serve(call: bytes, hang_seconds: float) -> bytes:
    """An error is an answer too, so that nothing on the way takes it for a worker's failure."""
    os.environ[VARIABLE] = str(hang_seconds)
    try:
        with watched(exit_status=STUCK_STATUS):
            return pickle.dumps((pickle.loads(call)(), None))
    except BaseException as error:
        return pickle.dumps((_pickled(error), traceback.format_exc()))


def opened(answer: bytes) -> bytes:
    """What a job returned. What it raised is raised here."""
    value, trace = pickle.loads(answer)
    if trace:
        raise pickle.loads(value) from RemoteTraceback(f"\n{trace}")
    return bytes(value)


def _pickled(error: BaseException) -> bytes:
    import cloudpickle

    try:
        pickle.loads(data := cloudpickle.dumps(error))
    except Exception:
        return pickle.dumps(RuntimeError(repr(error)))
    return bytes(data)
