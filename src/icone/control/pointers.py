"""Pointers for kernels. Unlike slices, they cost no reference counts and no index checks."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types

Pointer = Any
intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic

ROUTINE = types.boolean(
    types.CPointer(types.float64),
    types.CPointer(types.float64),
    types.CPointer(types.int32),
    types.CPointer(types.int32),
    types.int64,
)
"""A routine takes (memory, constants, code, operation, seed) and says whether it succeeded."""

_FIELD_TYPES = {float: types.float64, int: types.int64, bool: types.boolean}


@intrinsic
def at(typing: Any, base: Any, offset: Any) -> Any:
    """A pointer `offset` items into an array, or past another pointer."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = args[0]
        if isinstance(base, types.Array):
            start = context.make_array(base)(context, builder, start).data
        return builder.gep(start, [args[1]])

    return types.CPointer(base.dtype)(base, types.intp), generate


@intrinsic
def read(typing: Any, record: Any, base: Any, number: Any) -> Any:
    """One of the named tuples that lie in a row at `base`, each field cast to its annotation."""
    fields = [_FIELD_TYPES[kind] for kind in record.instance_class.__annotations__.values()]
    result = types.BaseTuple.from_types(fields, record.instance_class)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = builder.gep(args[1], [builder.mul(args[2], args[2].type(len(fields)))])
        items = [builder.load(builder.gep(start, [args[2].type(k)])) for k in range(len(fields))]
        values = [
            context.cast(builder, item, base.dtype, field)
            for item, field in zip(items, fields, strict=True)
        ]
        return context.make_tuple(builder, result, values)

    return result(record, base, types.intp), generate


@intrinsic
def call(typing: Any, address: Any, arguments: Any) -> Any:
    """Call the routine at an address with a tuple of arguments."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = [builder.extract_value(args[1], k) for k in range(len(ROUTINE.args))]
        kind = ir.FunctionType(ir.IntType(1), [value.type for value in values])
        return builder.call(builder.inttoptr(args[0], kind.as_pointer()), values)

    return types.boolean(types.int64, types.Tuple(ROUTINE.args)), generate
