"""Arithmetic on floats, read from text that is never executed."""

import ast
import functools
import math
import operator
from collections.abc import Callable

from simpleeval import SimpleEval

from icone.errors import IconeError, unknown
from icone.network.limits import MAX_EQUATION_LENGTH, MAX_NESTING

_ONE_ARGUMENT = "sin cos tan asin acos atan sinh cosh tanh exp log sqrt"
FUNCTIONS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in _ONE_ARGUMENT.split()},
    "abs": math.fabs,
    "floor": lambda x: float(math.floor(x)),
    "ceil": lambda x: float(math.ceil(x)),
    "round": lambda x: float(math.floor(x + 0.5)),
    "sign": lambda x: float((x > 0) - (x < 0)),
    "atan2": math.atan2,
    "pow": math.pow,
    "min": min,
    "max": max,
}
CONSTANTS = {"pi": math.pi, "e": math.e}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: math.fmod,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


class Expression:
    """Call it with a value for each of its `names`."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_EQUATION_LENGTH:
            raise IconeError(f"an equation has at most {MAX_EQUATION_LENGTH} characters")
        self.text = text.strip()
        self.names: list[str] = []
        try:
            self._tree = ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            odd = next((f": {sign!r} is not ASCII" for sign in text if _is_typeset(sign)), "")
            raise IconeError(f"cannot read the equation {_shown(text)}{odd}") from None
        self._inspect(self._tree, 0)
        self._evaluator = SimpleEval(_OPERATORS, FUNCTIONS)

    def __call__(self, *values: float) -> float:
        self._evaluator.names = dict(zip(self.names, values, strict=True))
        return float(self._evaluator.eval(self.text, self._tree))

    def _inspect(self, node: ast.expr, depth: int) -> None:
        if depth > 2 * MAX_NESTING:
            raise IconeError(f"the equation {_shown(self.text)} nests too deeply")
        parts: list[ast.expr] = []
        match node:
            case ast.Constant(value=int() | float() as number) if abs(number) < 1e300:
                node.value = float(number)
            case ast.Name(id=name):
                self.names += [name] * (name not in self.names)
            case ast.BinOp() if type(node.op) in _OPERATORS:
                parts = [node.left, node.right]
            case ast.UnaryOp() if type(node.op) in _OPERATORS:
                parts = [node.operand]
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                if name not in FUNCTIONS:
                    raise unknown("function", name, FUNCTIONS)
                parts, count = node.args, len(node.args)
                needed = 2 if name in ("atan2", "pow", "min", "max") else 1
                if count != needed and not (name in ("min", "max") and count > needed):
                    takes = f"{name} takes {needed} values, not {count}"
                    raise IconeError(f"in {_shown(self.text)}, {takes}")
            case _:
                allowed = "numbers, names, + - * / % ** and functions"
                raise IconeError(f"the equation {_shown(self.text)} may hold only {allowed}")
        for part in parts:
            self._inspect(part, depth + 1)


def _is_typeset(sign: str) -> bool:
    """As the dashes and spaces are that a word processor puts in."""
    return not (sign.isascii() or sign.isalpha())


def _shown(text: str) -> str:
    return repr(text if len(text) <= 80 else text[:77] + "...")


expression = functools.lru_cache(maxsize=4096)(Expression)
