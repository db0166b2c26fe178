"""Running a user's source as a module, up to the point where it would start a run."""

from contextvars import ContextVar
from types import ModuleType

_loading = ContextVar("loading", default=False)


class _Evolves(BaseException):
    """Ends a script that is being loaded at the point where it would start a run."""


def stop_if_loading(experiment: object) -> None:
    if _loading.get():
        raise _Evolves(experiment)


def execute(source: str | bytes, file_name: str, module: ModuleType) -> None:
    token = _loading.set(True)
    try:
        exec(compile(source, file_name, "exec", dont_inherit=True), vars(module))
    except _Evolves as stop:
        vars(module).setdefault("experiment", stop.args[0])
    finally:
        _loading.reset(token)
