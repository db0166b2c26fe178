"""Answers that may hold numbers which JSON cannot."""

from fastapi import Response
from pydantic_core import to_json


def with_nulls(content: object) -> Response:
    """What is not finite becomes null."""
    return Response(to_json(content, inf_nan_mode="null"), media_type="application/json")
