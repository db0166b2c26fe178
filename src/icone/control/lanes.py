"""A block of floats that kernels compute with as one value, on whatever vectors the CPU has.

Loops that LLVM vectorises by itself spend most of a small network's time in their tails.
"""

import math
import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from icone.control.pointers import intrinsic
from icone.control.program import LANES
from icone.jit import kernel

Lanes = Any

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_BITS = ir.VectorType(ir.IntType(64), LANES)
_LANE = ir.IntType(32)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_lanes = _LanesType("Lanes")
extending.register_model(_LanesType)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _VECTOR)
)


def _assemble(builder: Any, values: list[Any]) -> Any:
    vector = _VECTOR(None)
    for lane, value in enumerate(values):
        vector = builder.insert_element(vector, value, _LANE(lane))
    return vector


def _spread(builder: Any, args: Any) -> list[Any]:
    """The arguments as vectors: a float stands for that value in every lane."""
    return [arg if arg.type == _VECTOR else _assemble(builder, [arg] * LANES) for arg in args]


def _place(builder: Any, pointer: Any, offset: Any) -> Any:
    return builder.bitcast(builder.gep(pointer, [offset]), _VECTOR.as_pointer())


def _define(operation: Any, instruction: str) -> None:
    def result(typing: Any) -> Any:
        return lambda a, b: _lanes if _lanes in (a, b) else None

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return getattr(builder, instruction)(*_spread(builder, args))

    extending.type_callable(operation)(result)
    for other in (_lanes, types.float64):
        extending.lower_builtin(operation, _lanes, other)(generate)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


@intrinsic
def load(typing: Any, pointer: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_place(builder, *args), align=8)

    return _lanes(pointer, types.intp), generate


@intrinsic
def store(typing: Any, pointer: Any, offset: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _place(builder, *args[:2]), align=8)

    return types.void(pointer, types.intp, value), generate


@intrinsic
def gather(typing: Any, pointer: Any, offsets: Any) -> Any:
    """`pointer[offsets[lane]]` in each lane."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        places = [builder.load(builder.gep(args[1], [_LANE(lane)])) for lane in range(LANES)]
        return _assemble(builder, [builder.load(builder.gep(args[0], [at])) for at in places])

    return _lanes(pointer, offsets), generate


@intrinsic
def multiply_add(typing: Any, a: Any, b: Any, c: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
        fused = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{LANES}f64")
        return builder.call(fused, _spread(builder, args))

    return _lanes(a, b, c), generate


@intrinsic
def _clamp(typing: Any, value: Any, low: Any, high: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        value, low, high = _spread(builder, args)
        value = builder.select(builder.fcmp_ordered("<", value, low), low, value)
        return builder.select(builder.fcmp_ordered(">", value, high), high, value)

    return _lanes(value, low, high), generate


@intrinsic
def _low_bits_as_exponent(typing: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        shifted = builder.shl(builder.bitcast(args[0], _BITS), _BITS([52] * LANES))
        return builder.bitcast(shifted, _VECTOR)

    return _lanes(value), generate


_HALF_LOG_2 = math.log(2) / 2
# Adding this rounds to a whole number k and leaves the exponent of 2^k in the lowest bits.
_ROUNDER = 1.5 * 2**52 + 1023


@kernel(forceinline=True)
def tanh(x: Lanes) -> Lanes:
    """With x = k · log(2)/2 + r, a Padé fraction gives tanh r, and the addition theorem tanh x."""
    x = _clamp(x, -20.0, 20.0)
    rounded = multiply_add(x, 1 / _HALF_LOG_2, _ROUNDER)
    r = multiply_add(rounded - _ROUNDER, -_HALF_LOG_2, x)
    square = r * r
    odd = multiply_add(multiply_add(square, 21 / 10395, 1260 / 10395), square * r, r)
    even = multiply_add(multiply_add(square, 1 / 10395, 210 / 10395), square, 4725 / 10395)
    even = multiply_add(even, square, 1.0)
    power = _low_bits_as_exponent(rounded)
    below, above = power - 1.0, power + 1.0
    return multiply_add(below, even, above * odd) / multiply_add(above, even, below * odd)
