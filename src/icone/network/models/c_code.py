"""The C that stands beside a model's function, for `icone export`."""

import textwrap
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


class CCode(NamedTuple):
    """The bodies of a C function."""

    floating: str
    fixed: str | None


def in_c(floating: str, fixed: str | None = None) -> Callable[[Function], Function]:
    """Give a function its body in C, for floating point and optionally for fixed point.

    The C belongs to the function and not to its class, so a subclass that overrides the
    function never inherits C that computes something else.
    """

    def attach(function: Function) -> Function:
        function.c_code = CCode(_tidy(floating), fixed and _tidy(fixed))  # type: ignore[attr-defined]
        return function

    return attach


def _tidy(body: str) -> str:
    return textwrap.dedent(body).strip()
