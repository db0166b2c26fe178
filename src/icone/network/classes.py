"""Merging overlapping equalities into signed classes, each with one free member."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)


class SignedClasses(Generic[Key]):
    """A union-find over `copy = ±master`, whose roots are the first-declared masters."""

    def __init__(self) -> None:
        self.source: dict[Key, tuple[Key, float]] = {}
        """Dependent → the free member of its class, and the sign between them."""
        self.members: dict[Key, list[Key]] = {}
        """Free member → its dependents. The oldest class comes first."""
        self.cause: dict[Key, int] = {}
        """Dependent → the constraint that made it one."""
        self._age: dict[Key, int] = {}

    def root(self, key: Key) -> tuple[Key, float]:
        return self.source.get(key) or (key, 1.0)

    def join(self, copy: Key, master: Key, sign: float, cause: int) -> bool:
        """Record `copy = sign * master`. False if that contradicts an earlier sign."""
        source, members = self.source, self.members
        keeper, to_keeper = source.get(master) or (master, 1.0)
        joiner, to_joiner = source.get(copy) or (copy, 1.0)
        sign *= to_keeper * to_joiner
        if joiner == keeper:
            return sign > 0
        age = self._age.setdefault(keeper, len(self._age))
        if joiner != copy and self._age[joiner] < age:
            keeper, joiner = joiner, keeper
        kept = members.setdefault(keeper, [])
        kept.append(joiner)
        source[joiner] = keeper, sign
        self.cause[joiner] = cause
        for moved in members.pop(joiner, ()):
            kept.append(moved)
            source[moved] = keeper, sign * source[moved][1]
        return True

    def add(self, free: Key, dependents: Iterable[tuple[Key, float, int]]) -> None:
        """Record a whole class of keys that are in none yet, each with its sign and cause."""
        source, causes, members = self.source, self.cause, []
        for key, sign, cause in dependents:
            source[key], causes[key] = (free, sign), cause
            members.append(key)
        self.members[free] = members
        self._age[free] = len(self._age)

    def copy(self) -> "SignedClasses[Key]":
        twin = SignedClasses[Key]()
        twin.source, twin.cause, twin._age = self.source.copy(), self.cause.copy(), self._age.copy()
        twin.members = {free: members.copy() for free, members in self.members.items()}
        return twin
