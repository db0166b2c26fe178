"""One float32 value per trial of a block, computed with as a single number.

Arithmetic on `Lanes` runs while a kernel compiles, and emits vector instructions. Every lane goes
through the same instructions, so none can round differently from another.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from llvmlite import ir

WIDTH = 16
FLOATS = ir.VectorType(ir.FloatType(), WIDTH)

Operand: TypeAlias = "Lanes | float"


def _instruction(name: str, *mode: str) -> Callable[["Lanes", Operand], "Lanes"]:
    return lambda a, b: each(lambda *parts: getattr(a.builder, name)(*mode, *parts), a, b)


@dataclass(frozen=True, eq=False)
class Lanes:
    """A number, a truth value or a short vector in each lane. Operators act on every part."""

    builder: Any
    parts: tuple[Any, ...]

    @property
    def x(self) -> "Lanes":
        return Lanes(self.builder, self.parts[:1])

    @property
    def z(self) -> "Lanes":
        return Lanes(self.builder, self.parts[1:2])

    @property
    def xz(self) -> "Lanes":
        return Lanes(self.builder, self.parts[:2])

    @property
    def turn(self) -> "Lanes":
        """The angular part of a twist or a wrench."""
        return Lanes(self.builder, self.parts[2:3])

    def split(self) -> list["Lanes"]:
        return [Lanes(self.builder, (part,)) for part in self.parts]

    def __add__(self, other: Operand) -> "Lanes":
        return each(lambda a, b: _sum(self.builder, a, b, negate=False), self, other)

    def __sub__(self, other: Operand) -> "Lanes":
        return each(lambda a, b: _sum(self.builder, a, b, negate=True), self, other)

    def __rsub__(self, other: float) -> "Lanes":
        return -self + other

    def __rtruediv__(self, other: float) -> "Lanes":
        return each(self.builder.fdiv, other, self)

    def __neg__(self) -> "Lanes":
        return each(self.builder.fneg, self)

    def __invert__(self) -> "Lanes":
        return each(self.builder.not_, self)

    def __abs__(self) -> "Lanes":
        return builtin("fabs", self)

    __radd__ = __add__
    __mul__ = __rmul__ = _instruction("fmul")
    __truediv__ = _instruction("fdiv")
    __and__ = _instruction("and_")
    __or__ = _instruction("or_")
    __xor__ = _instruction("xor")
    __lt__ = _instruction("fcmp_ordered", "<")
    __gt__ = _instruction("fcmp_ordered", ">")


def each(emit: Callable[..., Any], *operands: Operand) -> Lanes:
    """Emit an instruction part by part. A single number goes with every part of a vector."""
    builder = builder_of(*operands)
    columns = [parts_of(operand) for operand in operands]
    count = max(map(len, columns))
    columns = [parts * count if len(parts) == 1 else parts for parts in columns]
    return Lanes(builder, tuple(emit(*parts) for parts in zip(*columns, strict=True)))


def builder_of(*operands: Operand) -> Any:
    return next(operand.builder for operand in operands if isinstance(operand, Lanes))


def parts_of(operand: Operand) -> tuple[Any, ...]:
    return operand.parts if isinstance(operand, Lanes) else (FLOATS([float(operand)] * WIDTH),)


def spread(builder: Any, number: Any) -> Lanes:
    """A float32 in every lane."""
    first = builder.insert_element(FLOATS(None), number, ir.IntType(32)(0))
    zeros = ir.VectorType(ir.IntType(32), WIDTH)(None)
    return Lanes(builder, (builder.shuffle_vector(first, first, zeros),))


def builtin(name: str, value: Lanes) -> Lanes:
    """One of LLVM's functions of a float, such as "sqrt"."""
    return each(lambda part: call(value.builder, f"{name}.v{WIDTH}f32", FLOATS, part), value)


def call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(builder.module.declare_intrinsic(f"llvm.{name}", fnty=kind), arguments)


def _sum(builder: Any, a: Any, b: Any, negate: bool) -> Any:
    """Fuse products here: left to LLVM, the copies of an unrolled loop might fuse differently."""
    sign = builder.fneg if negate else lambda part: part
    if getattr(b, "opname", None) == "fmul":
        terms = sign(b.operands[0]), b.operands[1], a
    elif getattr(a, "opname", None) == "fmul":
        terms = *a.operands, sign(b)
    else:
        return builder.fadd(a, sign(b))
    return call(builder, f"fmuladd.v{WIDTH}f32", FLOATS, *terms)
