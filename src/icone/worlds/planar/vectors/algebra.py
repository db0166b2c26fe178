"""Choices, vectors and rigid motions in the plane, on lanes."""

import functools
import math
import operator
from typing import Any, cast

from llvmlite import ir

from icone.worlds.planar.vectors.lanes import (
    FLOATS,
    WIDTH,
    Lanes,
    Operand,
    builder_of,
    builtin,
    each,
    parts_of,
    spread,
)
from icone.worlds.planar.vectors.memory import Number, Spatial, Symmetric, Vector
from icone.worlds.planar.vectors.tracing import formula

Truth = Lanes


@formula
def anywhere(truth: Truth) -> bool:
    """Whether it holds in any lane. Skip work by it only if that work would change no lane."""
    bits = truth.builder.bitcast(truth.parts[0], ir.IntType(WIDTH))
    return cast(bool, truth.builder.icmp_unsigned("!=", bits, bits.type(0)))


@formula
def where(truth: Truth, then: Operand, otherwise: Operand) -> Lanes:
    return each(truth.builder.select, truth, then, otherwise)


@formula
def least(a: Lanes, b: Operand) -> Lanes:
    return where(a > b, b, a)


@formula
def greatest(a: Lanes, b: Operand) -> Lanes:
    return where(a < b, b, a)


@formula
def clip(value: Lanes, low: Operand, high: Operand) -> Lanes:
    return least(greatest(value, low), high)


@formula
def equals(value: Number, whole: int) -> Truth:
    builder = value.builder
    other = spread(builder, builder.sitofp(cast(Any, whole), FLOATS.element))
    return each(functools.partial(builder.fcmp_ordered, "=="), value, other)


@formula
def join(*values: Operand) -> Lanes:
    """A vector with the parts of all the values."""
    return Lanes(builder_of(*values), sum(map(parts_of, values), ()))


@formula
def dot(a: Lanes, b: Lanes) -> Number:
    return functools.reduce(operator.add, (a * b).split())


def sign(value: Lanes) -> Lanes:
    return where(value < 0, -1, 1)


def norm(vector: Lanes) -> Number:
    return builtin("sqrt", dot(vector, vector))


def across(vector: Vector) -> Vector:
    """The vector after a quarter turn."""
    return join(-vector.z, vector.x)


def cross(a: Vector, b: Vector) -> Number:
    return a.x * b.z - a.z * b.x


def rotate(heading: Vector, vector: Vector) -> Vector:
    return heading.x * vector + heading.z * across(vector)


def unrotate(heading: Vector, vector: Vector) -> Vector:
    return join(dot(heading, vector), cross(heading, vector))


def heading_of(angle: Number) -> Vector:
    """(cos, sin), by Taylor series within a quarter turn of the nearest half turn."""
    halves = builtin("rint", angle * (1 / math.pi))
    # The first piece of π has few enough bits for its product to be exact.
    rest = angle - halves * 3.140625 - halves * (math.pi - 3.140625)
    square = rest * rest
    series: Operand = 0.0
    for power in range(10, -1, -2):
        terms = [(-1) ** (power // 2) / math.factorial(power + odd) for odd in (0, 1)]
        series = square * series + Lanes(angle.builder, sum(map(parts_of, terms), ()))
    cosine, sine = cast(Lanes, series).split()
    odd = abs(halves - 2 * builtin("rint", halves * 0.5)) > 0.5
    return where(odd, -1, 1) * join(cosine, sine * rest)


def velocity_at(twist: Spatial, point: Vector) -> Vector:
    return twist.xz + twist.turn * across(point)


def wrench_of(force: Vector, point: Vector) -> Spatial:
    return join(force, cross(point, force))


@formula
def apply(matrix: Symmetric, twist: Spatial) -> Spatial:
    xx, zx, zz, tx, tz, tt = matrix.split()
    return join(xx, zx, tx) * twist.x + join(zx, zz, tz) * twist.z + join(tx, tz, tt) * twist.turn


@formula
def outer(a: Spatial, b: Spatial) -> Symmetric:
    """The outer product of parallel vectors."""
    return join(a.x * b.x, a.z * b.xz, a.turn * b)
