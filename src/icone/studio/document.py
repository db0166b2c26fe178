"""A network that is open in the studio, with its history of edits."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple

from icone.errors import IconeError
from icone.network import Network
from icone.studio.checking import Checked, checked, involved
from icone.studio.overview import overview
from icone.studio.scene import Scene
from icone.studio.sources import Source
from icone.studio.spacing import make_room

MAX_UNDO = 200
_numbers = count(1)


class Step(NamedTuple):
    label: str
    net: Network


class Document:
    def __init__(self, key: str, source: Source) -> None:
        self.key, self.kind, self.stamp = key, source.kind, source.stamp
        self.experiment = source.experiment
        """Gives the task. A network file has none until the user picks one."""
        self._checked = checked(source.net)
        self.net = self.saved = self._checked.net
        """Replaced by each edit and never changed in place, so any thread may copy it."""
        self.serial = self.revision = next(_numbers)
        self.scene = Scene(self.net)
        self.lock = threading.RLock()
        self.on_change: Callable[[Document], None] = lambda document: None
        self.keeps_draft = True
        """Whether unsaved work outlives the server."""
        self._past: deque[Step] = deque(maxlen=MAX_UNDO)
        self._future: deque[Step] = deque()
        self._sent = self.revision, self.scene

    @property
    def unsaved(self) -> bool:
        return self.net != self.saved

    @contextmanager
    def editing(self, label: str) -> Iterator[Network]:
        """A copy to edit. Unless the block raises, it becomes the network, in one step to undo."""
        with self.lock:
            net, was_broken = self.net.copy(), self._checked.is_broken
            # A broken mask would refuse the very edits that mend it.
            net.resolving = was_broken
            yield net
            net.resolving = False
            result = checked(net)
            if result.problem and result.is_broken and not was_broken:
                raise result.problem
            if result.net == self.net:
                return
            before, scene = self.scene, Scene(result.net, self.scene)
            while make_room(spaced := scene.net.copy(), before, scene):
                before, scene = scene, scene.rearranged(spaced)
            self._record(label, result._replace(net=scene.net), scene)

    def replace(self, label: str, net: Network) -> None:
        """Show another network, whatever its state, in one step to undo."""
        with self.lock:
            if (result := checked(net)).net != self.net:
                self._record(label, result, Scene(result.net, self.scene))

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
                "document": self._state(),
                "base": None if whole else base,
                "changed": [view for id, view in new.items() if old.get(id) != view],
                "removed": [id for id in old if id not in new],
                "select": select and [id for id in select if id in new],
            }

    def _state(self) -> dict[str, Any]:
        error, broken = self._checked.problem, self._checked.is_broken
        return {
            "key": self.key,
            "kind": self.kind,
            "serial": self.serial,
            "revision": self.revision,
            "unsaved": self.unsaved,
            "keeps_draft": self.keeps_draft,
            "undo": self._past[-1].label if self._past else None,
            "redo": self._future[-1].label if self._future else None,
            "task": type(self.experiment.task).__name__ if self.experiment else None,
            "problem": error
            and {"text": str(error), "elements": involved(self.net, error), "error": broken},
            **overview(self.net, countable=not broken),
        }

    def _record(self, label: str, result: Checked, scene: Scene) -> None:
        self._past.append(Step(label, self.net.backup()))
        self._future.clear()
        self._show(result, scene)

    def _travel(self, origin: deque[Step], destination: deque[Step], verb: str) -> None:
        with self.lock:
            if not origin:
                raise IconeError(f"there is nothing to {verb}")
            result = checked(origin[-1].net)
            scene = Scene(result.net, self.scene)
            destination.append(Step(origin.pop().label, self.net.backup()))
            self._show(result, scene)

    def _show(self, result: Checked, scene: Scene) -> None:
        self._checked, self.net, self.scene = result, result.net, scene
        self.revision = next(_numbers)
        self.on_change(self)
