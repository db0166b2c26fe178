"""Records that NumPy fills and kernels work on, both by field name."""

import functools
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from icone.worlds.planar.vectors.lanes import FLOATS, WIDTH, Lanes, Operand, parts_of, spread

LINE = 4 * WIDTH
"""Bytes in a value of all lanes, and in a cache line."""
WHOLE = ir.IntType(64)
ADDRESS = ir.IntType(8).as_pointer()
SPAN = ir.LiteralStructType([ADDRESS, WHOLE])

Shared = Annotated[Lanes, 0]
"""A number that is the same in all trials."""
Number = Annotated[Lanes, 1]
Vector = Annotated[Lanes, 2]
"""(x, z)"""
Spatial = Annotated[Lanes, 3]
"""A twist or a wrench, taken at the scene's origin: (x, z, turn). Turning takes x towards z."""
Symmetric = Annotated[Lanes, 6]
"""A map from twists to wrenches, such as an inertia: its lower triangle, row by row."""

Fields = dict[str, Any]
"""The values of a table, by field. Those that are per trial are [1 or rows, items, parts]."""


class Table(NamedTuple):
    """A field annotated `list[record]`, while a kernel compiles."""

    builder: Any
    record: type
    span: Any


class Reference:
    """A record while a kernel compiles. Getting and setting fields emit loads and stores."""

    def __init__(self, builder: Any, record: type, address: Any) -> None:
        self.__dict__.update(builder=builder, record=record, address=address)

    def __getattr__(self, name: str) -> Any:
        builder, kind = self.builder, self.record.__annotations__[name]
        if kind is int:
            return builder.load(self._place(name, WHOLE))
        if kind == Shared:
            return spread(builder, builder.load(self._place(name, ir.FloatType())))
        if get_origin(kind) is list:
            return Table(builder, get_args(kind)[0], builder.load(self._place(name, SPAN)))
        if count := part_count(kind):
            places = [self._place(name, FLOATS, part) for part in range(count)]
            return Lanes(builder, tuple(builder.load(place, align=LINE) for place in places))
        return Reference(builder, kind, self._place(name, ADDRESS.pointee))

    def __setattr__(self, name: str, value: Operand) -> None:
        if self.record.__annotations__[name] is int:
            self.builder.store(value, self._place(name, WHOLE))
            return
        parts = parts_of(value)
        for part in range(part_count(self.record.__annotations__[name])):
            self.builder.store(parts[part % len(parts)], self._place(name, FLOATS, part), LINE)

    def _place(self, name: str, kind: Any, part: int = 0) -> Any:
        offset = WHOLE(layout(self.record).fields[name][1] + part * LINE)
        address = self.builder.gep(self.address, [offset], inbounds=True)
        return self.builder.bitcast(address, kind.as_pointer())


def part_count(kind: Any) -> int:
    """How many values per trial a field with this annotation holds."""
    return int(get_args(kind)[1]) if get_origin(kind) is Annotated else 0


@functools.cache
def layout(record: type) -> Any:
    """A record's dtype: what all trials share, then whole lines for what each has of its own."""
    kinds = sorted(record.__annotations__.items(), key=lambda field: part_count(field[1]) > 0)
    formats = [_format(kind) for _, kind in kinds]
    offsets, size, alignment = [], 0, 8
    for (_, kind), dtype in zip(kinds, formats, strict=True):
        alignment = LINE if part_count(kind) else alignment
        size += -size % (LINE if part_count(kind) else dtype.alignment)
        offsets.append(size)
        size += dtype.itemsize
    names, size = [name for name, _ in kinds], size + -size % alignment
    return np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": size})


def allocate(record: type, *shape: int) -> NDArray[Any]:
    """Zeroed records that start on a line."""
    size = int(np.prod(shape)) * layout(record).itemsize
    spare = np.zeros(size + LINE, np.uint8)
    start = -spare.ctypes.data % LINE
    return np.ndarray(shape, layout(record), spare, start)


def _format(kind: Any) -> Any:
    if count := part_count(kind):
        return np.dtype((np.float32, (count, WIDTH)))
    if get_origin(kind) is list:
        return np.dtype((np.int64, 2))
    return np.dtype({int: np.int64, Shared: np.float32}.get(kind) or layout(kind))
