"""A pool of the workers of a Dask cluster."""

import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from icone.errors import IconeError
from icone.pools import hosting
from icone.pools.pool import Pool
from icone.pools.roster import Roster

SECONDS_BETWEEN_ROLL_CALLS = 0.5


@contextmanager
def cluster_pool(cluster: Any) -> Iterator[Pool]:
    """`cluster` is a scheduler's address or file, or a Dask client or cluster, which stays open."""
    with _connected(cluster) as client, ExitStack() as undo:
        pool, over = Pool(), threading.Event()
        roster = Roster(client, pool)
        undo.callback(_dismiss, roster, client)
        roster.update()
        keeper = threading.Thread(target=_keep, args=(roster, pool, over), daemon=True)
        keeper.start()
        undo.callback(keeper.join)
        undo.callback(over.set)
        undo.callback(pool.end)
        yield pool


def _keep(roster: Roster, pool: Pool, over: threading.Event) -> None:
    try:
        while not over.wait(SECONDS_BETWEEN_ROLL_CALLS):
            roster.update()
    except IconeError as error:
        pool.end(str(error))
    except Exception as error:
        pool.end(f"lost the scheduler ({error!r}); all finished generations are kept")


def _dismiss(roster: Roster, client: Any) -> None:
    # Without a scheduler, the workers end by themselves.
    with suppress(Exception):
        if client.status == "running":
            roster.dismiss()


@contextmanager
def _connected(cluster: Any) -> Iterator[Any]:
    if find_spec("distributed") is None:
        raise IconeError('Dask is not installed; add it with: pip install "icone[cluster]"')
    from distributed import Client

    with ExitStack() as undo:
        client: Any = cluster if isinstance(cluster, Client) else _new_client(cluster)
        if client is not cluster:
            undo.callback(client.close)
        if client.asynchronous or client.status != "running":
            raise IconeError("cluster needs a Dask client that is open and not asynchronous")
        try:
            client.run_on_scheduler(hosting.describe)
        except Exception as error:  # A scheduler reads the tasks that it passes on.
            reason = f"the scheduler cannot run this version of icone ({error})"
            raise IconeError(f"{reason}; install the same as here") from None
        yield client


def _new_client(cluster: Any) -> Any:
    from distributed import Client
    from distributed.versions import VersionMismatchWarning

    valid = "a scheduler's address such as tcp://host:8786, its .json file, or a Dask client"
    is_text = isinstance(cluster, str | os.PathLike) and str(cluster).strip()
    if not is_text and not hasattr(cluster, "scheduler_address"):
        raise IconeError(f"cluster cannot be {cluster!r}: valid: {valid}")
    where: dict[str, Any] = {"address": is_text or cluster}
    if is_text and is_text.lower().endswith(".json"):
        if not Path(is_text).is_file():  # Dask would wait for it without a word.
            raise IconeError(f"there is no scheduler file {cluster}")
        where = {"scheduler_file": is_text}
    try:
        # The roster has a shorter way to say so.
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            return Client(**where, set_as_default=False)
    except ValueError as error:
        raise IconeError(f"cluster cannot be {cluster!r} ({error}): valid: {valid}") from None
    except (OSError, RuntimeError) as error:
        raise IconeError(f"cannot reach a scheduler at {cluster}: {error}") from None
