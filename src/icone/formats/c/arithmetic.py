"""How floating and fixed point spell constants, products and sums."""

import re
from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from icone.errors import IconeError
from icone.formats.c.text import annotated
from icone.network.models.c_code import CCode

ONE = 1 << 16
_LARGEST_COUNT = 1 << 24
_MATH = (
    "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1 "
    "fabs fdim floor fma fmax fmin fmod hypot ldexp lgamma log log10 log1p log2 nearbyint "
    "nextafter pow remainder rint round sin sinh sqrt tan tanh tgamma trunc"
)
_DOUBLES = re.compile(
    rf"(/\*.*?\*/)|\b({_MATH.replace(' ', '|')})(?=\s*\()"
    r"|(?<![\w.])((?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)(?![\w.])",
    re.S,
)


class Term(NamedTuple):
    """A weight times an expression. Either may be missing."""

    weight: float | None
    factor: str | None = None


def count(value: int) -> str:
    """A float holds no larger whole numbers exactly, and models count in their memory."""
    if abs(value) > _LARGEST_COUNT:
        raise IconeError(f"the count {value} is too large for C; the most is {_LARGEST_COUNT}")
    return str(value)


class Floating:
    name = "floating point"

    def __init__(self, type: str) -> None:
        self.type = type

    def constant(self, value: float) -> str:
        if not abs(value) <= float(np.finfo("f4" if self.type == "float" else "f8").max):
            raise IconeError(f"{value:g} does not fit into a {self.type}")
        return f"{np.float32(value)!s}f" if self.type == "float" else repr(float(value))

    def wide(self, value: float) -> tuple[str, str]:
        """The type and spelling of a constant that may exceed the range of a number."""
        return "number", self.constant(value)

    def times(self, a: str, b: str) -> str:
        return f"{a} * {b}"

    def term(self, term: Term) -> str:
        if term.weight is None or term.factor is None:
            return term.factor or self.constant(term.weight or 0.0)
        return self.times(self.constant(term.weight), term.factor)

    def sum(self, target: str, terms: Sequence[Term]) -> list[str]:
        """The statement that assigns the sum, with a line for each term."""
        first, *rest = map(self.term, terms or [Term(0.0)])
        lines = [f"{target} = {first}"]
        lines += [f"    - {term[1:]}" if term[0] == "-" else f"    + {term}" for term in rest]
        return [*lines[:-1], lines[-1] + ";"]

    def scaled(self, value: str, middle: float, reach: float) -> str:
        """(value − middle) / reach."""
        if middle:
            value = f"({value} {'+-'[middle > 0]} {self.constant(abs(middle))})"
        return self.times(self.constant(1 / reach), value)

    def body(self, code: CCode) -> str | None:
        return self._own_precision(code.floating)

    def support(self) -> list[str]:
        return [self._own_precision(piece) for piece in _pieces("floating.c")]

    def _own_precision(self, code: str) -> str:
        """A single double would make a processor with a float unit fall back on software."""
        if self.type == "double":
            return code
        return _DOUBLES.sub(lambda found: found[1] or f"{found[0]}f", code)


class Fixed:
    """32-bit integers with 16 binary places."""

    name = "fixed point"
    type = "int32_t"

    def constant(self, value: float) -> str:
        if not abs(value * ONE) <= 2**31 - 1:
            raise IconeError(f"{value:g} does not fit into fixed point, which ends at ±32768")
        return {ONE: "ONE", -ONE: "-ONE"}.get(scaled := round(value * ONE), str(scaled))

    def wide(self, value: float) -> tuple[str, str]:
        if not 1 / ONE <= abs(value) <= 2**40:
            raise IconeError(f"{value:g} does not fit into fixed point; valid: 2^-16 to 2^40")
        return "int64_t", str(round(value * ONE))

    def times(self, a: str, b: str) -> str:
        return f"multiply({a}, {b})"

    def term(self, term: Term) -> str:
        if term.weight is None or term.factor is None:
            return term.factor or self.constant(term.weight or 0.0)
        return self.times(self.constant(term.weight), term.factor)

    def sum(self, target: str, terms: Sequence[Term]) -> list[str]:
        """Exact products, rounded once. Whatever their factors, they cannot overflow 64 bits."""
        if len(terms) <= 1:
            (term,) = terms or [Term(0.0)]
            return annotated([(f"{target} = {self.term(term)};", _decimal(term))])
        rows = [(f"{target} = narrow(", "")]
        for number, term in enumerate(terms):
            weight = "ONE" if term.weight is None else self.constant(term.weight)
            end = ");" if number == len(terms) - 1 else ""
            code = f"    {'+' if number else ' '} product({weight}, {term.factor or 'ONE'}){end}"
            rows.append((code, _decimal(term)))
        reach = sum(1 if term.weight is None else abs(term.weight) for term in terms)
        if reach > 65000:
            raise IconeError(f"its weights add up to {reach:g}; fixed point takes at most 65000")
        return annotated(rows)

    def scaled(self, value: str, middle: float, reach: float) -> str:
        if middle:
            value = f"subtract({value}, {self.constant(middle)})"
        if (1 / reach).is_integer():
            return self.times(self.constant(1 / reach), value)
        return f"divide({value}, {self.constant(reach)})"

    def body(self, code: CCode) -> str | None:
        return code.fixed

    def support(self) -> list[str]:
        return _pieces("fixed.c")


Arithmetic = Floating | Fixed
ARITHMETICS: dict[str, Arithmetic] = {
    "float": Floating("float"),
    "double": Floating("double"),
    "fixed": Fixed(),
}


def _decimal(term: Term) -> str:
    return f"{term.weight:.6g}" if term.weight else ""


def _pieces(file: str) -> list[str]:
    """The functions that models may call. Each calls only those before it."""
    texts = [(files(__package__) / name).read_text("ascii").strip() for name in (file, "random.c")]
    return "\n\n".join(texts).split("\n\n")
