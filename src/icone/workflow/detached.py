"""Starting and resuming runs in processes that outlive this one."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from icone.errors import IconeError
from icone.runs import Run, database
from icone.runs.contents import OUTPUT
from icone.runs.folders import refuse_occupied
from icone.runs.run import Location, as_run
from icone.runs.status import last_words
from icone.workflow.evolving import free_folder

SECONDS_BETWEEN_LOOKS = 0.05


def start(
    experiment: Location,
    out: Location | None = None,
    *,
    settings: Mapping[str, Any] | None = None,
    **options: Any,
) -> Run:
    """Like `evolve`, for a built-in name or a file. Returns as soon as the run is evolving.

    Options are `seed`, `start`, `schedule`, `generations`, `workers`, `cluster` and `paused`.
    """
    folder = free_folder(Path(experiment).stem) if out is None else Path(out)
    refuse_occupied(folder)
    existed = folder.exists()
    options["from"] = options.pop("start", None)
    try:
        _launch(folder, ["run", *_words(settings, options | {"out": folder}), "--", experiment])
    except IconeError:
        with suppress(OSError):
            if not (folder / database.FILE_NAME).exists():
                (folder / OUTPUT).unlink()
            if not existed:
                folder.rmdir()
        raise
    return Run(folder)


def resume(
    run: Run | Location, *, settings: Mapping[str, Any] | None = None, **options: Any
) -> Run:
    """Like `icone.resume`. Options are `generations`, `workers`, `cluster` and `paused`."""
    run = as_run(run)
    if run.status.alive:
        raise IconeError(f"another process is evolving {run.path}")
    _launch(run.path, ["resume", *_words(settings, options), "--", run.path])
    return run


def _words(settings: Mapping[str, Any] | None, options: Mapping[str, Any]) -> list[str]:
    words = [f"--set={key}={json.dumps(value)}" for key, value in (settings or {}).items()]
    for name, value in options.items():
        if value is not None and value is not False:
            words.append(f"--{name}" if value is True else f"--{name}={value}")
    return words


def _launch(folder: Path, arguments: list[Any]) -> None:
    before = _process(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / OUTPUT).open("ab") as output:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "icone", *map(str, arguments)],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
    except OSError as error:
        raise IconeError(f"cannot write in {folder}: {error.strerror}") from None
    threading.Thread(target=process.wait, daemon=True).start()  # It leaves no zombie.
    while process.returncode is None and _process(folder) in (before, None):
        time.sleep(SECONDS_BETWEEN_LOOKS)
    if process.returncode and _process(folder) in (before, None):
        raise IconeError(last_words(folder) or f"the run ended with status {process.returncode}")


def _process(folder: Path) -> Any:
    """What the last process to evolve the run noted of itself."""
    try:
        return Run(folder).fact("process")
    except IconeError:
        return None
