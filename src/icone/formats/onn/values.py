"""How NERD spells numbers, flags and lists."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from icone.errors import IconeError
from icone.formats.element_data import LARGEST_ID

Texts = Mapping[str, str]
"""The `prop` or `param` elements in one place, by name."""

_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_INTEGER = re.compile(r"[-+]?[0-9]{1,20}")
_FLAGS = {"t": True, "true": True, "1": True, "f": False, "false": False, "0": False}


class Unwritable(IconeError):
    """A part of the mask that NERD cannot express. The writer leaves it out and says so."""


class Call(NamedTuple):
    """A function or constraint as a file gives it."""

    name: str
    params: dict[str, str]


class Codec(NamedTuple):
    read: Callable[[str], Any]
    write: Callable[[Any], str]


@contextmanager
def at(place: str) -> Iterator[None]:
    """Begin the message of any error with the place where it arose."""
    try:
        yield
    except IconeError as error:
        raise type(error)(f"{place}: {error}") from None


def quoted(text: str) -> str:
    """A file's text, made short and safe for a message of one line."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def read_number(text: str) -> float:
    if len(text) > 400 or not _NUMBER.fullmatch(text.strip()) or not math.isfinite(float(text)):
        raise IconeError(f"{quoted(text)} is no finite number")
    return float(text)


def write_number(number: float) -> str:
    if not math.isfinite(number):
        raise IconeError(f"{number} is no finite number")
    return repr(float(number)).removesuffix(".0")


def read_numbers(text: str, *counts: int) -> list[float]:
    parts = text.split(",")
    if len(parts) not in counts:
        raise IconeError(f"{quoted(text)} must hold {' or '.join(map(str, counts))} numbers")
    return list(map(read_number, parts))


def write_numbers(numbers: Iterable[float]) -> str:
    return ",".join(map(write_number, numbers))


def read_integer(text: str) -> int:
    if not _INTEGER.fullmatch(text.strip()):
        raise IconeError(f"{quoted(text)} is no whole number")
    return int(text)


def read_id(text: str) -> int:
    if not 0 <= (id := read_integer(text)) < LARGEST_ID // 2:
        raise IconeError(f"{quoted(text)} is no id")
    return id


def read_ids(text: str) -> list[int]:
    return [read_id(part) for part in re.split("[,|]", text) if part.strip()]


def read_id_pairs(text: str) -> list[tuple[int, int]]:
    pairs = [read_ids(part) for part in text.split("|") if part.strip()]
    if any(len(pair) != 2 for pair in pairs):
        raise IconeError(f"{quoted(text)} is no list of id pairs such as 1,2|3,4")
    return [(first, second) for first, second in pairs]


def write_id_pairs(pairs: Iterable[tuple[int, int]]) -> str:
    return "|".join(f"{first},{second}" for first, second in pairs)


def read_flag(text: str) -> bool:
    if text.strip().lower() not in _FLAGS:
        raise IconeError(f"{quoted(text)} is neither T nor F")
    return _FLAGS[text.strip().lower()]


def read_letters(text: str, valid: str) -> str:
    letters = "".join(text.replace(",", "").split())
    for letter in letters:
        if letter not in valid:
            raise IconeError(f"{quoted(text)} has the letter {letter!r}; valid: {', '.join(valid)}")
    return letters


def _read_names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def _write_names(names: Iterable[str]) -> str:
    if any("," in name for name in names):
        raise Unwritable("a name has a comma")
    return ",".join(names)


NUMBER = Codec(read_number, write_number)
INTEGER = Codec(read_integer, str)
FLAG = Codec(read_flag, lambda flag: "T" if flag else "F")
TEXT = Codec(str, str)
NAMES = Codec(_read_names, _write_names)
PRESENCE = Codec(lambda text: True, lambda present: "")
