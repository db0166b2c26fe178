"""A network that is open in the studio, with its history of edits."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple

from icone.errors import IconeError
from icone.network import Network
from icone.studio.scene import Scene
from icone.studio.sources import Source

MAX_UNDO = 200
_revisions = count(1)


class Step(NamedTuple):
    label: str
    net: Network


class Document:
    def __init__(self, key: str, source: Source) -> None:
        self.key, self.kind = key, source.kind
        self.experiment = source.experiment
        """Gives the task. A network file has none until the user picks one."""
        self.net = self.saved = source.net
        """Replaced by each edit and never changed in place, so any thread may copy it."""
        self.revision = next(_revisions)
        self.scene = Scene(self.net)
        self.lock = threading.RLock()
        self._past: deque[Step] = deque(maxlen=MAX_UNDO)
        self._future: deque[Step] = deque()
        self._sent = self.revision, self.scene

    @contextmanager
    def editing(self, label: str) -> Iterator[Network]:
        """A copy to edit. Unless the block raises, it becomes the network, in one step to undo."""
        with self.lock:
            yield (net := self.net.copy())
            if net != self.net:
                before = self.net.backup()
                self._show(net)
                self._past.append(Step(label, before))
                self._future.clear()

    def undo(self) -> None:
        self._travel(self._past, self._future, "undo")

    def redo(self) -> None:
        self._travel(self._future, self._past, "redo")

    def update(self, select: Sequence[int] | None = None, *, whole: bool = False) -> dict[str, Any]:
        """What the page needs to show the network: all, or what differs from the last update."""
        with self.lock:
            (base, sent), self._sent = self._sent, (self.revision, self.scene)
            old, new = {} if whole else sent.elements, self.scene.elements
            return {
                "document": self.state(),
                "base": None if whole else base,
                "changed": [view for id, view in new.items() if old.get(id) != view],
                "removed": [id for id in old if id not in new],
                "select": select and [id for id in select if id in new],
            }

    def state(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "kind": self.kind,
            "revision": self.revision,
            "unsaved": self.net != self.saved,
            "undo": self._past[-1].label if self._past else None,
            "redo": self._future[-1].label if self._future else None,
            "task": type(self.experiment.task).__name__ if self.experiment else None,
        }

    def _travel(self, origin: deque[Step], destination: deque[Step], verb: str) -> None:
        with self.lock:
            if not origin:
                raise IconeError(f"there is nothing to {verb}")
            left = self.net.backup()
            self._show(origin[-1].net)
            destination.append(Step(origin.pop().label, left))

    def _show(self, net: Network) -> None:
        self.scene = Scene(net)
        self.net, self.revision = net, next(_revisions)
