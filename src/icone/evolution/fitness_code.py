"""Replacing a task's scorer by a class from new source text.

The scorer is the task's objective or, for a task without one, the task itself.
"""

import hashlib
import linecache
import sys
from types import ModuleType
from typing import Any

from icone.declared import USER_PREFIX, Declared, declared_class, keeping_classes
from icone.errors import IconeError, listing
from icone.evolution.change import Change
from icone.evolution.executing import execute
from icone.worlds import AnyTask, ExternalTask, Objective, Task

_modules: dict[str, ModuleType] = {}
"""By their source. A run loads its own beforehand, beside its copies of the files they use."""


def scorer(task: AnyTask) -> Declared:
    return (task.objective if isinstance(task, Task | ExternalTask) else None) or task


def _takes_objective(task: AnyTask) -> bool:
    """A plain `ExternalTask` does, also where its simulator has given the fitness so far."""
    return scorer(task) is not task or type(task) is ExternalTask


def new_module(code: str) -> ModuleType:
    name = f"experiment_code_{hashlib.sha256(code.encode()).hexdigest()[:12]}"
    module = sys.modules[name] = ModuleType(name)
    return module


@keeping_classes()
def load(code: str, module: ModuleType, file: str | None) -> ModuleType:
    """The run's stored experiment goes on meaning the old classes of these names."""
    # In a folder of its own, since tracebacks look up lines by the name, and a file has versions.
    name = f"sent-{module.__name__[-6:]}/{file or 'new code'}"
    linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name
    execute(code, name, module)
    return keep(code, module)


def keep(code: str, module: ModuleType) -> ModuleType:
    _modules[code] = module
    return module


def scorer_class(module: ModuleType, name: str | None, task: AnyTask) -> type[Declared]:
    family = Objective if _takes_objective(task) else AnyTask
    found = {k: v for k, v in vars(module).items() if isinstance(v, type) and issubclass(v, family)}
    own = [key for key, cls in found.items() if cls.__module__ == module.__name__]
    given: Any = getattr(getattr(module, "experiment", None), "task", None)
    if isinstance(used := scorer(given), family) and name in (None, type(used).__name__):
        return type(used)
    if name is None:
        old = type(scorer(task)).__name__
        leaves = [k for k in own if not any(found[k] in found[o].__mro__[1:] for o in own)]
        name = old if old in own else leaves[0] if len(leaves) == 1 else None
    if name and (cls := found.get(name) or declared_class(name)) and issubclass(cls, family):
        return cls
    wanted = f"one subclass of {'Objective' if family is Objective else 'a task'}"
    reason = f"choose by --class or code_class from {listing(own)}" if own else "it has none"
    raise IconeError(f"the code has to define {f'the class {name}' if name else wanted}; {reason}")


def recoded(task: AnyTask, change: Change) -> AnyTask:
    """A setting keeps its value, unless the code gives it a new default."""
    if change.code is None:
        return task
    module = _modules.get(change.code) or load(
        change.code, new_module(change.code), change.code_file
    )
    old, cls = scorer(task), scorer_class(module, change.code_class, task)
    before, given = type(old).model_fields, {k.split(".")[-1]: v for k, v in change.set.items()}
    fields = {}
    for name, field in cls.model_fields.items():
        if name in before and (field.is_required() or field.default == before[name].default):
            fields[name] = _redefined(getattr(old, name), module)
        elif field.is_required() and name in given:
            fields[name] = given[name]
    made: Any = cls(**fields)
    new: AnyTask = task.but(objective=made) if _takes_objective(task) else made
    if any(getattr(new, n) != getattr(task, n) for n in ("sensors", "motors", "body_parameters")):
        raise IconeError("the code changes the sensors or motors for which the network was built")
    return new


def _redefined(value: Any, module: ModuleType) -> Any:
    """A field takes no instance of the old class where the code has defined that class again."""
    if isinstance(value, Declared) and value.type_name().startswith(USER_PREFIX):
        return getattr(module, type(value).__name__, type(value))(**dict(value))
    return value
