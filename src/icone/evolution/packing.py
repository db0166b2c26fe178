"""Work and results as bytes, with the user's own classes."""

import io
import marshal
import pickle
from collections.abc import Sequence
from types import CodeType
from typing import Any

from icone.declared import USER_PREFIX, Declared, declared_class
from icone.errors import IconeError
from icone.evolution.user_code import defining_modules, import_root, local_modules


def pack_classes(classes: Sequence[type]) -> bytes:
    """The user's classes with all the local code that they use, which a worker cannot import."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: object) -> Any:
            # cloudpickle drops file names from code, and tracebacks need them.
            if isinstance(value, CodeType):
                return marshal.loads, (marshal.dumps(value),)
            return super().reducer_override(value)

    roots = filter(None, map(import_root, defining_modules(classes)))
    modules = [module for module in local_modules(roots) if module.__name__ != "__main__"]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        Pickler(buffer := io.BytesIO()).dump(classes)
    except (TypeError, pickle.PicklingError) as error:
        reason = f"the experiment's code cannot be sent to workers: {error}"
        raise IconeError(
            f"{reason}; create that object inside a method, or use one worker"
        ) from None
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
    return buffer.getvalue()


def _by_name(cls: type[Declared]) -> Any:
    """The user's classes travel once, by value; after that their names are enough."""
    is_users = cls.type_name().startswith(USER_PREFIX)
    return (declared_class, (cls.type_name(),)) if is_users else cls.__qualname__


def pack(value: object) -> bytes:
    pickler = pickle.Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {type(Declared): _by_name}
    pickler.dump(value)
    return buffer.getvalue()
