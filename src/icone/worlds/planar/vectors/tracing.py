"""Teaching Numba about lanes and records.

Numba compiles loops and branches. Whatever is done to lanes or records inside them is ordinary
Python that runs once, during compilation, which is much quicker than having Numba analyse it.
"""

import functools
import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import extending, types
from numba.core.typing import templates

from icone.worlds.planar.vectors.lanes import FLOATS, Lanes, spread
from icone.worlds.planar.vectors.memory import ADDRESS, SPAN, WHOLE, Reference, Table, layout

Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record")


class _Traced(types.Type):  # type: ignore[misc]
    """The Numba type of lanes, a reference or a table."""

    def __init__(self, held: Any, record: type | None = None) -> None:
        self.held, self.record = held, record
        super().__init__(f"{record.__name__ if record else 'Lanes'}({held})")


extending.register_model(_Traced)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, kind.held)
)


def formula(function: Function) -> Function:
    """Let kernels call a function that has no loop or branch that depends on its arguments."""
    _register(function, function, [(types.VarArg(types.Any),)], lambda kinds: True)
    return function


def routine(function: Function) -> Function:
    """Let kernels call a function with loops and branches. It is cached as a part of them."""
    return cast(Function, extending.register_jitable(error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """A routine that is called too often to pay for the call."""
    register = extending.register_jitable(error_model="numpy", forceinline=True)
    return cast(Function, register(function))


def opener(record: type[Record]) -> Callable[[int, int], Record]:
    """A function with which a kernel gets at one of the records that start at an address."""

    def open_record(typing: Any, address: Any, index: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return _nth(builder, record, builder.inttoptr(values[0], ADDRESS), values[1]).address

        return _Traced(ADDRESS, record)(types.int64, types.int64), generate

    return cast(Callable[[int, int], Record], extending.intrinsic(open_record))


def _register(key: Any, function: Any, patterns: list[Any], applies: Any) -> None:
    def generic(self: Any, kinds: Any, named: Any) -> Any:
        kinds = tuple(map(types.unliteral, kinds))
        return _result(function, kinds)(*kinds) if applies(kinds) else None

    template = type("Formula", (templates.AbstractTemplate,), {"key": key, "generic": generic})
    templates.infer_global(key, types.Function(template))
    for pattern in patterns:
        extending.lower_builtin(key, *pattern)(functools.partial(_lower, function))


def _lower(function: Any, context: Any, builder: Any, signature: Any, values: Any) -> Any:
    given = [_unpack(builder, *pair) for pair in zip(signature.args, values, strict=True)]
    result = function(*given)
    return context.get_dummy_value() if result is None else _pack(builder, result)


@functools.cache
def _result(function: Any, kinds: tuple[Any, ...]) -> Any:
    """The type that a function returns, found by running it into a module that is thrown away."""
    plain = {types.float64: ir.DoubleType(), types.int64: WHOLE, types.boolean: ir.IntType(1)}
    held = [plain.get(kind) or _held(kind) for kind in kinds]
    scrap = ir.Function(ir.Module(), ir.FunctionType(ir.VoidType(), held), "scrap")
    builder = ir.IRBuilder(scrap.append_basic_block())
    given = [_unpack(builder, *pair) for pair in zip(kinds, scrap.args, strict=True)]
    return _type_of(function(*given))


def _held(kind: Any) -> Any:
    if isinstance(kind, types.BaseTuple):
        return ir.LiteralStructType([_held(item) for item in kind])
    return kind.held


def _type_of(value: Any) -> Any:
    if value is None:
        return types.none
    if isinstance(value, Lanes):
        return _Traced(ir.ArrayType(value.parts[0].type, len(value.parts)))
    if isinstance(value, Reference | Table):
        return _Traced(SPAN if isinstance(value, Table) else ADDRESS, value.record)
    if isinstance(value, tuple):
        return types.Tuple([_type_of(item) for item in value])
    return types.int64 if value.type == WHOLE else types.boolean


def _unpack(builder: Any, kind: Any, value: Any) -> Any:
    if kind == types.float64:
        return spread(builder, builder.fptrunc(value, FLOATS.element))
    if isinstance(kind, types.BaseTuple):
        return tuple(
            _unpack(builder, k, builder.extract_value(value, n)) for n, k in enumerate(kind)
        )
    if not isinstance(kind, _Traced):
        return value
    if kind.record:
        return (Table if kind.held == SPAN else Reference)(builder, kind.record, value)
    # Looking through the packing lets a sum see that its term is a product.
    parts, inner = {}, value
    while isinstance(inner, ir.InsertValue):
        parts[inner.indices[0]], inner = inner.value, inner.aggregate
    count = kind.held.count
    return Lanes(
        builder, tuple(parts.get(k) or builder.extract_value(value, k) for k in range(count))
    )


def _pack(builder: Any, value: Any) -> Any:
    if isinstance(value, Reference):
        return value.address
    if isinstance(value, Table):
        return value.span
    if not isinstance(value, Lanes | tuple):
        return value
    items = value.parts if isinstance(value, Lanes) else [_pack(builder, item) for item in value]
    kinds = [item.type for item in items]
    alike = len(set(map(_type_of, value))) == 1 if isinstance(value, tuple) else True
    packed = (ir.ArrayType(kinds[0], len(items)) if alike else ir.LiteralStructType(kinds))(None)
    for place, item in enumerate(items):
        packed = builder.insert_value(packed, item, place)
    return packed


@extending.infer_getattr
class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = _Traced

    def generic_resolve(self, kind: Any, name: str) -> Any:
        return _result(_getter(name), (kind,))


@functools.cache
def _getter(name: str) -> Any:
    return operator.attrgetter(name)


def _get(context: Any, builder: Any, kind: Any, value: Any, name: str) -> Any:
    return _pack(builder, getattr(_unpack(builder, kind, value), name))


def _set(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    record, value = (_unpack(builder, *pair) for pair in zip(signature.args, values, strict=True))
    setattr(record, name, value)


def _item(table: Table, index: Any) -> Reference:
    return _nth(table.builder, table.record, table.builder.extract_value(table.span, 0), index)


def _nth(builder: Any, record: type, start: Any, index: Any) -> Reference:
    offset = builder.mul(index, WHOLE(layout(record).itemsize), flags=["nsw"])
    return Reference(builder, record, builder.gep(start, [offset], inbounds=True))


def _length(table: Table) -> Any:
    return table.builder.extract_value(table.span, 1)


def _traced(kinds: Any) -> bool:
    return any(isinstance(kind, _Traced) for kind in kinds)


extending.lower_getattr_generic(_Traced)(_get)
extending.lower_setattr_generic(_Traced)(_set)
_register(operator.getitem, _item, [(_Traced, types.Integer)], _traced)
_register(len, _length, [(_Traced,)], _traced)
for _operator in (abs, operator.neg, operator.invert):
    _register(_operator, _operator, [(_Traced,)], _traced)
for _name in "add iadd sub isub mul imul truediv and_ iand or_ ior xor lt gt".split():  # noqa: SIM905
    _operator = getattr(operator, _name)
    _register(_operator, _operator, [(_Traced, types.Any), (types.Float, _Traced)], _traced)
