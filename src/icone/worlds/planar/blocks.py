"""The memory of all blocks of trials."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from icone.worlds.arrays import Floats, Mask
from icone.worlds.planar.kernels.scene import TABLES, Flags, Scene
from icone.worlds.planar.kernels.stepping import advance
from icone.worlds.planar.vectors.lanes import WIDTH
from icone.worlds.planar.vectors.memory import Fields, allocate, part_count


class Blocks:
    """Trials in blocks of `WIDTH` lanes. As trials end, the rest move up into fewer blocks."""

    def __init__(
        self,
        rows: int,
        columns: Floats,
        scene: Fields,
        own: dict[str, Fields],
        shared: dict[str, Fields | int],
    ) -> None:
        """Each block has its `own` tables. A number in place of a `shared` one is working space."""
        count = -(-rows // WIDTH)
        self._broken: Mask = np.zeros(rows, bool)
        self._rows = np.arange(count * WIDTH).reshape(count, WIDTH)
        self._scenes = scenes = allocate(Scene, count, 1)
        _fill(scenes, Scene, scene)
        self._tables = {name: _table(TABLES[name], count, own[name]) for name in own}
        self._tables["flags"] = flags = allocate(Flags, count, 1)
        self._shared = {name: _table(TABLES[name], 1, shared[name]) for name in shared}
        for name, table in (self._tables | self._shared).items():
            scenes[name][:, 0, 0] = _addresses(table)
            scenes[name][:, 0, 1] = table.shape[1]
        scenes["columns_address"], scenes["column_length"] = columns.ctypes.data, columns.shape[1]
        scenes["rows_address"][:, 0] = _addresses(self._rows)
        scenes["first_row"], scenes["in_order"] = self._rows[:, :1], True
        self._address, self._flags = (
            scenes.ctypes.data,
            flags.view(np.float32).reshape(count, 2, -1),
        )

    def advance(self, active: Mask, substeps: int) -> Mask | None:
        """Returns the trials that broke down, if any. A trial that is left out ends for good."""
        living, failures = advance(
            self._address, self._rows, self._flags, active, self._broken, substeps
        )
        if 0 < living <= (len(self._rows) - 1) * WIDTH:
            self._shrink(-(-living // WIDTH))
        if not failures:
            return None
        broken, self._broken = self._broken, np.zeros_like(self._broken)
        return broken

    def link_field(self, name: str, link: int) -> Floats:
        """[rows, parts]. Zero for trials that have ended."""
        values = np.moveaxis(self._tables["links"][name][: len(self._rows), link], 1, 2)
        held = self._rows < len(self._broken)
        result = np.zeros((len(self._broken), values.shape[-1]))
        result[self._rows[held]] = values[held]
        return result

    def _shrink(self, count: int) -> None:
        """Move the trials of the last blocks into the idle lanes of the others."""
        live = self._rows < len(self._broken)
        old_block, old_lane = np.nonzero(live[count:])
        old_block += count
        block, lane = (places[: len(old_lane)] for places in np.nonzero(~live[:count]))
        tables = [(Scene, self._scenes), *((TABLES[n], t) for n, t in self._tables.items())]
        for record, table in tables:
            for name, kind in record.__annotations__.items():
                if part_count(kind):
                    table[name][block, :, :, lane] = table[name][old_block, :, :, old_lane]
        self._rows[block, lane] = self._rows[old_block, old_lane]
        self._scenes["in_order"][block] = False
        self._rows = self._rows[:count]


def _table(record: type, blocks: int, fields: Fields | int) -> NDArray[Any]:
    if isinstance(fields, int):
        return allocate(record, blocks, fields)
    table = allocate(record, blocks, len(next(iter(fields.values()))))
    _fill(table, record, fields)
    return table


def _fill(table: NDArray[Any], record: type, fields: Fields) -> None:
    if not table.size:
        return
    for name, values in fields.items():
        if parts := part_count(record.__annotations__[name]):
            values = np.reshape(values, (-1, table.shape[1], parts))
            # Spare lanes repeat the last trial, so that they hold sound numbers.
            lanes = np.arange(len(table) * WIDTH if len(values) > 1 else WIDTH)
            values = values.take(lanes.reshape(-1, WIDTH), axis=0, mode="clip")
            values = values.transpose(0, 2, 3, 1)
        table[name] = values


def _addresses(array: NDArray[Any]) -> NDArray[np.int64]:
    return array.ctypes.data + array.strides[0] * np.arange(len(array), dtype=np.int64)
