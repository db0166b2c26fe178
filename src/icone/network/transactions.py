"""Applying the mask after a call, or after several, and undoing what fails."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from icone.errors import IconeError
from icone.network.elements import Slot
from icone.network.genome import Genome
from icone.network.nearby import edit_nearby
from icone.network.resolver import region, repair


class Transactional(Genome):
    _awaited: dict[str | Slot, str]
    """While `editing`, the names and slots added since the mask was applied, with their labels."""

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Make several calls one: the mask is applied at the end, and a failure undoes them all."""
        with self._undoable():
            if self.deferring:
                yield
                return
            self.deferring, self._awaited, self.from_file = True, {}, False
            try:
                yield
                self._apply_mask()
            finally:
                self.deferring = False
                del self._awaited

    @contextmanager
    def _undoable(self, adds: str = "") -> Iterator[None]:
        if self.deferring or self.resolving:
            yield
            if adds:
                self._await(adds, adds)
            return
        before = self.backup()
        try:
            yield
            self._apply_mask()
            if adds and adds not in self.index.named:
                raise removed_by_mask(adds, adds)
        except BaseException:
            self.__dict__.update(before.__dict__)
            raise

    def _call(self, adds: str = "") -> AbstractContextManager[None]:
        # Without a mask, a call cannot fail once its arguments are read, so it needs no undo.
        return self._undoable(adds) if self.constraints else nullcontext()

    def _apply_mask(self) -> None:
        due = self.edits.values or self.edits.elements or self.edits.everything
        if self.resolving or not (due and self.constraints):
            return
        awaited = {}
        if self.deferring:
            awaited = {what: label for what, label in self._awaited.items() if self._ends(what)}
            self._awaited = {}
        if not edit_nearby(self, (), lambda net: None):
            repair(self)
        for what, label in awaited.items():
            if not self._ends(what):
                raise removed_by_mask(what, label)

    def _await(self, what: str | Slot, label: str) -> None:
        """Note an addition on which the mask has yet to be applied."""
        if self.deferring and self.constraints and not self.resolving:
            self._awaited[what] = label

    def _give_up_on(self, places: set[int]) -> None:
        """No longer expect the additions in these places to last."""
        for added in list(self._awaited):
            if not places.isdisjoint(region(self, self._ends(added))):
                del self._awaited[added]

    def _ends(self, what: str | Slot) -> Sequence[int]:
        """Nothing, if there is no such element."""
        if isinstance(what, str):
            return self.index.named.get(what, ())
        return () if self.between(*what) is None else what

    def _masked(self, ids: Iterable[int], edit: Callable[[Genome], object]) -> None:
        """Make an edit that has to ask the mask where it belongs."""
        at_once = self.constraints and not (self.deferring or self.resolving)
        if not (at_once and edit_nearby(self, ids, edit)):
            edit(self)


def removed_by_mask(what: str | Slot, label: str) -> IconeError:
    advice = "; in a clone, use the master" * isinstance(what, str)
    return IconeError(f"cannot add {label}: the mask removes it{advice}")
