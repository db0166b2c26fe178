"""A field that a subclass declares again, as for another default, keeps what was known of it."""

import inspect
import operator

from pydantic import BaseModel
from pydantic.fields import FieldInfo

_SIDES = {"gt": operator.gt, "ge": operator.ge}, {"lt": operator.lt, "le": operator.le}


def keep_inherited(cls: type[BaseModel]) -> None:
    """Give each such field its description, and the bound on each side where it states none."""
    parents = [base.model_fields for base in cls.__bases__ if issubclass(base, BaseModel)]
    for name in inspect.get_annotations(cls).keys() & cls.model_fields.keys():
        field = cls.model_fields[name]
        for old in (fields[name] for fields in parents if name in fields):
            field.description = field.description or old.description
            if field.annotation in (old.annotation, int, float):
                _keep_bounds(field, old)


def _keep_bounds(field: FieldInfo, old: FieldInfo) -> None:
    for side in _SIDES:
        if any(hasattr(mark, key) for mark in field.metadata for key in side):
            continue
        for mark, key in ((m, key) for m in old.metadata for key in side if hasattr(m, key)):
            field.metadata = [*field.metadata, mark]
            # Only a wrong default is validated: that would also turn a 50 in files into 50.0.
            if isinstance(field.default, int | float) and not side[key](
                field.default, getattr(mark, key)
            ):
                field.validate_default = True
