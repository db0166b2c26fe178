"""The one way in which icone compiles a kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` with Numba on its first call, and cache the result on disk."""
    return cast(Function, numba.njit(cache=True, error_model="numpy")(function))
