"""The one way in which icone compiles a kernel. Numba is imported on the first call."""

import contextlib
import functools
import hashlib
import os
import pickle
import sys
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast, overload

import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

_LIBRARIES = sys.stdlib_module_names | {"llvmlite", "numba", "numpy"}
_INLINED: dict[str, Any] = {
    "error_model": "numpy",
    "boundscheck": True,
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, **options: Any) -> Any:
    """Compile `function` with Numba on its first call, and cache the result on disk.

    Options go to `numba.njit`; `forceinline=True` suits a small function that kernels call.
    """
    if function is None:
        return lambda function: Kernel(function, options)
    return Kernel(function, options)


class Kernel:
    """A function that is compiled when Python or another kernel first calls it."""

    def __init__(self, function: FunctionType, options: dict[str, Any]) -> None:
        functools.update_wrapper(self, function)
        self.function = function
        self.options = options

    @functools.cached_property
    def dispatcher(self) -> Any:
        import numba

        dispatcher = numba.njit(error_model="numpy", **self.options)(self.function)
        dispatcher._cache = _DiskCache(self)
        return dispatcher

    @property
    def _numba_type_(self) -> Any:
        return self.dispatcher._numba_type_

    def __call__(self, *args: Any, **named: Any) -> Any:
        return self.dispatcher(*args, **named)

    def __reduce__(self) -> tuple[Any, ...]:
        return Kernel, (self.function, self.options)


def entry_point(function: Callable[..., Any], signature: Any) -> Callable[..., Any]:
    """A kernel compiled for one signature. Calls skip all checks of their arguments' types."""
    return cast(Callable[..., Any], cast(Kernel, function).dispatcher.compile(signature))


_callbacks: dict[str, Any] = {}


def address(function: Callable[..., Any], signature: Any) -> int:
    """Compile a plain function, with the plain functions that it calls, into a C function."""
    from numba.core.ccallback import CFunc

    key = fingerprint(function)
    if key not in _callbacks:
        copy = _compiled_copy(function, {}).py_func
        # Closures of one function would otherwise share a symbol when loaded from the cache.
        copy.__qualname__ = f"{function.__name__}_{key[:16]}"
        types = signature.args, signature.return_type
        callback: Any = CFunc(copy, types, {}, {"error_model": "numpy"})
        callback._cache = _DiskCache(function)
        callback.compile()
        _callbacks[key] = callback
    return cast(int, _callbacks[key].address)


def _compiled_copy(value: Any, done: dict[FunctionType, Any]) -> Any:
    """Copies leave the user's functions plain, and see the globals as they are now."""
    import numba

    if not _is_own_function(value):
        return value
    if value not in done:
        # Loading from the cache imports the module by name, which a worker cannot do for a user's.
        scope, closure = {**value.__globals__, "__name__": __name__}, value.__closure__ or ()
        cells = tuple(CellType() for _ in closure)
        copy = FunctionType(value.__code__, scope, None, value.__defaults__, cells)
        done[value] = numba.njit(**_INLINED)(copy)
        for name in scope.keys() & _names(value.__code__):
            scope[name] = _compiled_copy(scope[name], done)
        for cell, original in zip(cells, closure, strict=True):
            cell.cell_contents = _compiled_copy(original.cell_contents, done)
    return done[value]


def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of a function and of all the code and constants that it names, in any file."""
    digest = hashlib.sha256()
    for value in _reached(function, {}):
        digest.update(_describe(value))
    return digest.hexdigest()


def _reached(value: Any, seen: dict[int, Any]) -> Iterator[Any]:
    if callable(value) or isinstance(value, ModuleType):
        if id(value) in seen:
            yield list(seen).index(id(value))
            return
        seen[id(value)] = value
    yield value
    for part in _parts(value):
        yield from _reached(part, seen)


def _parts(value: Any) -> list[Any]:
    if isinstance(value, Kernel):
        return [value.function, repr(value.options)]
    if isinstance(value, tuple):
        return [type(value), *value]
    if isinstance(value, CodeType):
        return [value.co_consts, value.co_names]
    if _is_own_function(value):
        names = list(_names(value.__code__))
        used = [value.__globals__[name] for name in names if name in value.__globals__]
        used += [cell.cell_contents for cell in value.__closure__ or ()]
        # The list grows while it is read, which follows `package.module.name`.
        for module in used:
            if isinstance(module, ModuleType) and not _in_library(module):
                inside = [vars(module)[name] for name in names if name in vars(module)]
                used += [item for item in inside if not any(item is old for old in used)]
        return [value.__code__, value.__defaults__, *used]
    return [value.__wrapped__] if callable(value) and hasattr(value, "__wrapped__") else []


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _describe(value: Any) -> bytes:
    if isinstance(value, CodeType):
        return value.co_code
    if isinstance(value, type):
        return repr((value.__name__, getattr(value, "__annotations__", None))).encode()
    if _is_own_function(value):
        # The file also holds what is found by type and not by name, such as operators.
        path = Path(value.__code__.co_filename)
        return path.read_bytes() if path.is_file() else b""
    if hasattr(value, "__array_interface__"):
        return repr((value.dtype, value.shape)).encode() + bytes(value.tobytes())
    if isinstance(value, tuple | ModuleType) or callable(value):
        return str(getattr(value, "__name__", type(value).__name__)).encode()
    return repr(sorted(map(repr, value)) if isinstance(value, frozenset) else value).encode()


def _is_own_function(value: Any) -> bool:
    return isinstance(value, FunctionType) and not _in_library(value)


def _in_library(value: FunctionType | ModuleType) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else value.__module__
    return str(module).partition(".")[0] in _LIBRARIES


class _DiskCache:
    """Stands in for Numba's cache, whose index is not safe between processes.

    Each file is named by a hash of all that went into it and appears atomically.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        chosen = os.environ.get("NUMBA_CACHE_DIR")
        self.cache_path = Path(chosen or platformdirs.user_cache_path("icone")) / "kernels"

    def load_overload(self, signature: Any, context: Any) -> Any:
        from numba.core.compiler import CompileResult

        context.refresh()
        try:
            saved = pickle.loads(self._file(signature, context.codegen()).read_bytes())
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        return CompileResult._rebuild(context, *saved)

    def save_overload(self, signature: Any, result: Any) -> None:
        from numba.core.serialize import dumps

        functions = filter(_is_own_function, _reached(self.function, {}))
        # In a notebook, a callee may have been compiled with globals that have changed since.
        from_files = all(Path(function.__code__.co_filename).is_file() for function in functions)
        if not from_files or result.library.has_dynamic_globals:
            return
        file = self._file(signature, result.codegen)
        draft = file.with_suffix(f".{uuid.uuid4().hex}")
        # Where nothing can be written, each process compiles for itself.
        with contextlib.suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(dumps(result._reduce()))
            draft.replace(file)

    def _file(self, signature: Any, codegen: Any) -> Path:
        import numba

        types = [_spell(argument) for argument in getattr(signature, "args", signature)]
        versions = sys.version, numba.__version__, numba.config.BOUNDSCHECK
        name = f"{self.function.__module__}.{self.function.__name__}"
        key = fingerprint(self.function), name, types, versions, codegen.magic_tuple()
        digest = hashlib.sha256(repr(key).encode() + Path(__file__).read_bytes()).hexdigest()
        return self.cache_path / f"{self.function.__name__.strip('<>')}-{digest[:32]}.nbc"


def _spell(numba_type: Any) -> Any:
    """A type with the field names of its named tuples, which its text leaves out."""
    parts = [_spell(part) for part in getattr(numba_type, "types", ())]
    return str(numba_type), list(getattr(numba_type, "fields", ())), parts
