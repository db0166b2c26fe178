"""Equations between NERD's JavaScript and icone's arithmetic. Neither is ever executed."""

import ast
import math
import re
from collections.abc import Collection

from icone.constraints._expression import CONSTANTS, expression
from icone.errors import IconeError
from icone.formats.onn.values import Unwritable, quoted

# NERD's JavaScript is older than Math.tanh and its like.
_FUNCTIONS = {"sin", "cos", "tan", "asin", "acos", "atan", "atan2", "exp", "log", "sqrt", "pow"}
_FUNCTIONS |= {"abs", "floor", "ceil", "round", "min", "max"}
_CONSTANTS = {
    "PI": math.pi,
    "E": math.e,
    "LN2": math.log(2),
    "LN10": math.log(10),
    "LOG2E": math.log2(math.e),
    "LOG10E": math.log10(math.e),
    "SQRT2": math.sqrt(2),
    "SQRT1_2": math.sqrt(0.5),
}
_NO_ARITHMETIC = {
    "^": "^ is exclusive or in JavaScript; for a power, write Math.pow(a, b)",
    "++": "++ changes a variable",
    "--": "-- changes a variable",
    "#": "# has no meaning in JavaScript",
}


def read_equation(script: str) -> str:
    for symbol, reason in _NO_ARITHMETIC.items():
        if symbol in script:
            raise IconeError(f"in the equation {quoted(script)}, {reason}")

    def member(found: re.Match[str]) -> str:
        # Constants become numbers, since a variable may be called e or pi.
        if found[1] in _CONSTANTS:
            return repr(_CONSTANTS[found[1]])
        return found[1] + found[2] if found[2] else found[0]

    text = re.sub(r"\bMath\.(\w+)(\s*\()?", member, " ".join(script.split()).rstrip("; "))
    return expression(text).text


def write_equation(text: str, variables: Collection[str]) -> str:
    tree = _ToScript(variables).visit(ast.parse(expression(text).text, mode="eval"))
    return re.sub(r"([-+])(?=\1)", r"\1 ", ast.unparse(tree))


class _ToScript(ast.NodeTransformer):
    def __init__(self, variables: Collection[str]) -> None:
        self.variables = variables

    def visit_Name(self, node: ast.Name) -> ast.expr:
        is_constant = node.id in CONSTANTS and node.id not in self.variables
        return ast.Name(f"Math.{node.id.upper()}") if is_constant else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return _call("pow", node.left, node.right) if isinstance(node.op, ast.Pow) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        name, arguments = ast.unparse(node.func), [self.visit(part) for part in node.args]
        if name == "tanh":
            growth = _call("exp", ast.BinOp(ast.Constant(2), ast.Mult(), arguments[0]))
            divisor = ast.BinOp(growth, ast.Add(), ast.Constant(1))
            return ast.BinOp(
                ast.Constant(1), ast.Sub(), ast.BinOp(ast.Constant(2), ast.Div(), divisor)
            )
        if name not in _FUNCTIONS:
            raise Unwritable(f"NERD has no function {name}")
        return _call(name, *arguments)


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(f"Math.{name}"), list(arguments), [])
