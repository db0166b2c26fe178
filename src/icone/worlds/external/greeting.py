"""What a simulator says of itself when a connection begins."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from icone.errors import listing
from icone.worlds.external.wire import Fault

VERSION = 1
MAX_NAMES = 100_000
Name = Annotated[str, StringConstraints(max_length=200, pattern=r"^\P{C}+$")]
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_NAMES)]


class Greeting(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False, defer_build=True)

    sensors: Names = ()
    motors: Names = Field(min_length=1)
    values: Names = ()
    parameters: dict[Name, float] = Field(default={}, max_length=MAX_NAMES)
    batch: int = Field(default=1, ge=1)


def read_greeting(line: bytes) -> Greeting:
    """From `ICONE 1 {...}`."""
    _, version, text = line.split(b" ", 2)
    if version != b"%d" % VERSION:
        raise Fault(f"speaks version {version[:9].decode()} of the protocol; valid: {VERSION}")
    try:
        return Greeting.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        key = repr(problem["loc"][0])[:60] if problem["loc"] else "it"
        if problem["type"] == "extra_forbidden":
            valid = listing(Greeting.model_fields)
            raise Fault(f"greets with the unknown key {key}; valid: {valid}") from None
        reason = problem["msg"]
        if problem["type"] == "string_pattern_mismatch":
            reason = "a name is not empty, and has no control characters"
        raise Fault(f"has a mistake in its greeting, in {key}: {reason}") from None
