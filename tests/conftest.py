import functools
import inspect
from pathlib import Path

import pytest

from icone.declared import Declared, keeping_classes

TESTS = Path(__file__).parent


@functools.cache
def classes_of(module):
    """Those of the test helpers that it imports from, and then its own."""
    imported = dict.fromkeys(map(inspect.getmodule, vars(module).values()))
    helpers = [each for each in imported if TESTS in Path(getattr(each, "__file__", "")).parents]
    values = [value for each in (*helpers, module) for value in vars(each).values()]
    return [value for value in values if inspect.isclass(value) and issubclass(value, Declared)]


@pytest.fixture(autouse=True)
def own_classes(request):
    """A name stands for the class that was defined last, and the tests share a process."""
    with keeping_classes():
        for cls in classes_of(request.module):
            cls.register_type()
        yield
