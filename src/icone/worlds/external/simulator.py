"""Where an outside simulator is, and what it offers."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from icone.declared import Declared
from icone.errors import IconeError
from icone.worlds.any_task import distinct

_HOST_AND_PORT = re.compile(r"\[?(?P<host>[^/\[\]]+?)\]?:(?P<port>\d{1,5})")
_DAY = 86_400
_TOLD = "sensors", "motors", "values", "batch"
_recalled: ContextVar[Mapping[str, Any] | None] = ContextVar("recalled", default=None)


@contextmanager
def recalling(stored: Mapping[str, Any] | None) -> Iterator[None]:
    """In this block, `ask` answers with what a simulator once `told`, and starts nothing."""
    token = _recalled.set(stored)
    try:
        yield
    finally:
        _recalled.reset(token)


def _text(value: Any) -> Any:
    return str(value) if isinstance(value, os.PathLike | int | float) else value


def _words(command: Any) -> Any:
    if isinstance(command, str):
        return shlex.split(command)
    return list(map(_text, command if isinstance(command, list | tuple) else [command]))


class Simulator(Declared):
    """A program that icone starts, or one that listens at an address, such as a robot.

    This is only a description: making one starts nothing. `Simulator.ask` fills in the names.
    """

    reaches_outside = True

    command: Annotated[tuple[str, ...], BeforeValidator(_words)] = Field(default=(), kw_only=False)
    """The program and its arguments, as a list or as text. No shell is involved."""
    address: Annotated[str, BeforeValidator(_text)] = ""
    """In place of a command: HOST:PORT, or the path of a Unix socket."""
    folder: Annotated[str | None, BeforeValidator(_text)] = None
    """Where the program starts. By default, the folder in which the run began."""
    sensors: tuple[str, ...] = ()
    """The names of the sensor neurons."""
    motors: tuple[str, ...] = ()
    """The names of the motor neurons."""
    values: tuple[str, ...] = ()
    """The names of what else it reports at each step."""
    parameters: dict[str, float] = {}
    """Those of its parameters that are not to have their default."""
    batch: int = Field(default=1, ge=1)
    """The most trials that it is given at once."""
    exclusive: bool | None = None
    """There is only one, so workers take turns. By default, true for an address."""
    timeout: float = Field(default=10.0, gt=0, le=_DAY)
    """The seconds that it has for a step."""
    start_timeout: float = Field(default=60.0, gt=0, le=_DAY)
    """The seconds that it has to greet, to set trials up, and to stop them."""

    def model_post_init(self, context: Any, /) -> None:
        if bool(self.command) == bool(self.address):
            raise IconeError("a Simulator has either a command or an address")
        found = _HOST_AND_PORT.fullmatch(self.address)
        if self.address and "/" not in self.address and not (found and int(found["port"]) < 2**16):
            valid = "HOST:PORT, or a socket's path such as ./robot.sock"
            raise IconeError(f"the address cannot be {self.address!r}; valid: {valid}")
        distinct("value", self.values)

    def __str__(self) -> str:
        if self.address:
            return f"the simulator at {self.address!r}"
        return f"the simulator {shlex.join(self.command)!r}"

    @classmethod
    def ask(cls, *args: Any, **fields: Any) -> Self:
        """Start it or connect to it, and take `sensors`, `motors`, `values` and `batch` from it."""
        from icone.worlds.external.link import Link

        if (known := _recalled.get()) is None:
            (link := Link(cls(*args, **fields))).close()
            known = dict(link.greeting)
        return cls(*args, **{name: known[name] for name in _TOLD} | fields)

    def told(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _TOLD}

    @property
    def is_exclusive(self) -> bool:
        return bool(self.address) if self.exclusive is None else self.exclusive

    @property
    def place(self) -> Path:
        return Path(self.folder or "").absolute()

    @property
    def endpoint(self) -> tuple[str, int] | Path:
        found = _HOST_AND_PORT.fullmatch(self.address)
        return (found["host"], int(found["port"])) if found else self.place / self.address
