"""Collects the parts of a program, with each float as a pick from a pool of values.

The pool is the network's weights, then its biases, then the parameters of its dynamic
constraints, then literals. Offspring that differ in values only can thus share the picks.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from icone.control.program import Operation, whole_blocks
from icone.declared import Declared

Routine = Callable[..., Any] | None
"""A model's class, the function of a dynamic constraint, or `COPY`."""
COPY = None

Integers = Sequence[int] | NDArray[np.integer]


def routine_name(routine: Routine) -> str:
    return getattr(routine, "__name__", repr(routine))


@lru_cache(maxsize=256)
def setting_types(model: type[Declared]) -> dict[str, Any]:
    """The fields of a model that its compiled functions can read."""
    kinds = {name: field.annotation for name, field in model.model_fields.items()}
    return {name: kind for name, kind in kinds.items() if kind in (float, int, bool)}


class Section:
    """An array of integers that grows piece by piece."""

    def __init__(self) -> None:
        self.size = 0
        self._pieces: list[Integers] = [[]]
        self._open: Any = self._pieces[0]

    def add(self, values: Integers) -> int:
        """Append values, and return where they begin."""
        if isinstance(values, np.ndarray):
            self._open = []
            self._pieces += values, self._open
        else:
            self._open += values
        self.size += len(values)
        return self.size - len(values)

    def align(self, filler: int) -> None:
        self.add([filler] * (whole_blocks(self.size) - self.size))

    def array(self, dtype: type[np.integer]) -> NDArray[Any]:
        return np.concatenate([np.asarray(piece, dtype) for piece in self._pieces])


class Assembler:
    def __init__(self, first_literal: int) -> None:
        self.zero = first_literal
        """The pick that gives 0."""
        self.literals = [0.0]
        self.code = Section()
        self.constants = Section()
        self.memory = Section()
        self.routines: dict[Routine, int] = {}
        self._settings: dict[int, int] = {}

    def picks(self, literals: Iterable[float]) -> range:
        start = len(self.literals)
        self.literals += literals
        return range(self.zero + start, self.zero + len(self.literals))

    def cells(self, count: int) -> int:
        """Reserve memory that starts at 0."""
        return self.memory.add([self.zero] * count)

    def settings(self, model: Declared) -> int:
        """Where a model's settings lie among the constants."""
        if id(model) not in self._settings:
            values = [getattr(model, name) for name in setting_types(type(model))]
            self._settings[id(model)] = self.constants.add(self.picks(values))
        return self._settings[id(model)]

    def call(self, routine: Routine, entries: Sequence[Sequence[int]]) -> Operation:
        """The operation that runs a routine on each of the entries."""
        kind = self.routines.setdefault(routine, len(self.routines))
        return Operation(kind, self.code.add(list(chain.from_iterable(entries))), len(entries))
