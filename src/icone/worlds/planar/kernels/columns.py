"""Moving values between a block's lanes and the float64 columns that have a row per trial."""

from typing import Any

from llvmlite import ir

from icone.worlds.planar.kernels.scene import Scene, is_live
from icone.worlds.planar.vectors.lanes import FLOATS, WIDTH, Lanes
from icone.worlds.planar.vectors.memory import WHOLE, Number
from icone.worlds.planar.vectors.tracing import formula, inlined

_DOUBLE = ir.DoubleType()
_DOUBLES = ir.VectorType(_DOUBLE, WIDTH)


@inlined
def read(scene: Scene, column: int) -> Number:
    return _load(scene, column) if scene.in_order else _gather(scene, column)


@inlined
def write(scene: Scene, column: int, value: Number) -> None:
    """Set a column in the rows of the live trials."""
    if scene.in_order:
        _store(scene, column, value)
    else:
        _scatter(scene, column, value)


@formula
def _load(scene: Scene, column: int) -> Number:
    builder = scene.live.builder
    values = builder.load(_place(scene, column, scene.first_row, _DOUBLES), align=8)
    return Lanes(builder, (builder.fptrunc(values, FLOATS),))


@formula
def _store(scene: Scene, column: int, value: Number) -> None:
    builder, place = value.builder, _place(scene, column, scene.first_row, _DOUBLES)
    new, old = builder.fpext(value.parts[0], _DOUBLES), builder.load(place, align=8)
    builder.store(builder.select(is_live(scene).parts[0], new, old), place, align=8)


@formula
def _gather(scene: Scene, column: int) -> Number:
    builder, values = scene.live.builder, _DOUBLES(None)
    for lane, place in enumerate(_places(scene, column)):
        values = builder.insert_element(values, builder.load(place), WHOLE(lane))
    return Lanes(builder, (builder.fptrunc(values, FLOATS),))


@formula
def _scatter(scene: Scene, column: int, value: Number) -> None:
    builder = value.builder
    values = builder.fpext(value.parts[0], _DOUBLES)
    for lane, place in enumerate(_places(scene, column)):
        builder.store(builder.extract_element(values, WHOLE(lane)), place)


def _places(scene: Scene, column: int) -> list[Any]:
    builder, start = scene.live.builder, _place(scene, column, WHOLE(0), _DOUBLE)
    rows = builder.inttoptr(scene.rows_address, WHOLE.as_pointer())
    numbers = [builder.load(builder.gep(rows, [WHOLE(lane)])) for lane in range(WIDTH)]
    return [builder.gep(start, [number]) for number in numbers]


def _place(scene: Scene, column: int, row: int, kind: Any) -> Any:
    builder = scene.live.builder
    start = builder.inttoptr(scene.columns_address, _DOUBLE.as_pointer())
    place = builder.gep(start, [builder.add(builder.mul(column, scene.column_length), row)])
    return builder.bitcast(place, kind.as_pointer())
