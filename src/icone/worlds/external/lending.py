"""Links are kept between rollouts, since a simulator may be slow to start."""

import os
import threading
import weakref
from collections import defaultdict
from contextlib import suppress
from typing import Any

from icone.worlds.external.link import Link
from icone.worlds.external.simulator import Simulator

LINGER_SECONDS = 60
_IDLE: defaultdict[object, list[tuple["weakref.finalize[Any, Any]", threading.Timer]]] = (
    defaultdict(list)
)


class Loan:
    """A link for one rollout."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator, self._key = simulator, _identity(simulator)
        idle = None if simulator.is_exclusive else _idle_link(self._key)
        self.link = idle or Link(simulator)

    def give_back(self) -> None:
        """It stays open a while, but no longer than its `Simulator`, which goes with the run."""
        if self._simulator.is_exclusive:
            self.link.close()
            return
        guard = weakref.finalize(self._simulator, Link.close, self.link)
        timer = threading.Timer(LINGER_SECONDS, guard)
        timer.daemon = True
        timer.start()
        _IDLE[self._key].append((guard, timer))


def _idle_link(key: object) -> Link | None:
    with suppress(IndexError):
        while True:
            guard, timer = _IDLE[key].pop()
            timer.cancel()
            # Either this or the guard gets the link, never both.
            if claimed := guard.detach():
                link: Link = claimed[2][0]
                if link.is_ready():
                    return link
                link.close()
    return None


def _identity(simulator: Simulator) -> object:
    """A program that has been rebuilt or edited is another one."""
    folder, stamps = simulator.place, []
    for word in simulator.command:
        with suppress(OSError, ValueError):
            if (file := folder / word).is_file():
                stamps.append(file.stat().st_mtime_ns)
    return os.getpid(), simulator.command, simulator.address, folder, *stamps
