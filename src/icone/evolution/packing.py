"""Work and results as bytes, with the user's own classes."""

import io
import marshal
import pickle
from collections.abc import Callable, Sequence
from pathlib import Path
from types import CodeType
from typing import Any

from icone.declared import Declared, needed_class
from icone.errors import IconeError
from icone.evolution.user_code import defining_modules, import_root, local_modules


def pack_classes(classes: Sequence[type], stand_in: Callable[[Any], Any] | None = None) -> bytes:
    """The user's classes with all the local code that they use, which a worker cannot import.

    `stand_in` sees every object, even text, and gives None or what is to arrive in its place.
    """
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, value: object) -> Any:
            return stand_in and stand_in(value)

        def reducer_override(self, value: object) -> Any:
            # cloudpickle drops file names from code, and tracebacks need them.
            if isinstance(value, CodeType):
                return marshal.loads, (marshal.dumps(value),)
            return super().reducer_override(value)

    defining = defining_modules(classes)
    local = local_modules(filter(None, map(import_root, defining)))
    # A plug-in's experiment file is installed, but was not imported, and so has no spec.
    unimportable = [module for module in defining if not module.__spec__ and module not in local]
    modules = [module for module in (*local, *unimportable) if module.__name__ != "__main__"]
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


def unpack_classes(data: bytes) -> Sequence[type[Declared]]:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, stand_in: Any) -> Any:
            return stand_in

    classes: Sequence[type[Declared]] = Unpickler(io.BytesIO(data)).load()
    return classes


def _by_name(cls: type[Declared]) -> Any:
    """The user's classes travel once, by value; after that their names are enough."""
    return cls.__qualname__ if cls.built_in() else (needed_class, (cls.type_name(),))


def pack(value: object, reduce_path: Callable[[Path], Any] = Path.__reduce__) -> bytes:
    pickler = pickle.Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {type(Declared): _by_name, type(Path()): reduce_path}
    pickler.dump(value)
    return buffer.getvalue()
