"""Bytes to and from a simulator. No call here waits past its time limit."""

import os
import re
import select
import struct
import time
from contextlib import suppress
from typing import NamedTuple

HEADER = struct.Struct("<4sI")
"""A word, and how many rows of doubles follow."""
SLACK = 256
"""Room behind an answer, so that a surplus is noticed at once."""
MAX_GREETING_BYTES = 2**22
_GREETING = re.compile(rb"(ICONE \d+ |^FAIL).*")
_QUOTED_BYTES, _REASON_BYTES = 60, 500
_SECONDS_FOR_A_REASON = 0.2
_ADVICE = "a program's stdout carries the protocol, so print to stderr"


class Fault(Exception):
    """What the simulator did wrong, as words that follow its name."""


class Gone(Fault):
    """It has closed its end."""


class Answer(NamedTuple):
    """The message that is expected, and the memory for it."""

    room: memoryview
    header: bytes
    size: int


class Wire:
    def __init__(self, reading: int, writing: int) -> None:
        self._reading, self._writing = reading, writing
        self._readable, self._either = select.poll(), select.poll()
        for poller in self._readable, self._either:
            poller.register(reading, select.POLLIN)
        self._either.register(writing, select.POLLOUT | select.POLLIN * (reading == writing))
        for descriptor in reading, writing:
            os.set_blocking(descriptor, False)

    def is_quiet(self) -> bool:
        """Whether it is still open, and has said nothing unasked."""
        return not self._readable.poll(0)

    def greeting(self, seconds: float) -> bytes:
        """The line that begins the protocol. A banner before it, as many print, is skipped."""
        deadline, room = time.monotonic() + seconds, memoryview(bytearray(2**16))
        begun, last, total = bytearray(), bytearray(), 0
        while total <= MAX_GREETING_BYTES:
            if not self._readable.poll(_milliseconds_until(deadline)):
                said = f", but said {_quoted(begun or last)}" if total else ""
                raise Fault(f"did not greet within {seconds:g} s{said}: {slow('start_timeout')}")
            total += (count := self._read(room))
            begun += room[:count]
            if b"\n" not in begun[-count:]:
                continue
            *lines, begun = begun.split(b"\n")
            for place, last in enumerate(lines, 1):
                if not (found := _GREETING.search(last)):
                    continue
                if found[1] == b"FAIL":
                    raise _reported(last)
                if surplus := b"\n".join([*lines[place:], begun]):
                    raise Fault(f"sent {_quoted(surplus)} after its greeting; {_ADVICE}")
                return bytes(found[0])
        raise Fault(f"sent {MAX_GREETING_BYTES // 2**20} MB without a greeting")

    def exchange(self, request: memoryview, answer: Answer, seconds: float) -> None:
        """Send a message, and receive its answer."""
        room, header, size = answer
        deadline, got, unsent = time.monotonic() + seconds, 0, self._write(request)
        if not unsent and self._readable.poll(seconds * 1000):
            got = self._read(room)
            if got == size and room[: HEADER.size] == header:
                return
        # Reading goes on while writing: a simulator that answers row by row would else block.
        while True:
            if not header.startswith(room[: min(got, HEADER.size)]):
                raise self._unexpected(bytes(room[: min(got, _REASON_BYTES)]), header)
            if got > size:
                surplus = _quoted(bytes(room[size:got]))
                raise Fault(f"sent more than the {size} bytes of its answer: {surplus}; {_ADVICE}")
            if got == size and not unsent:
                return
            if not (self._either if unsent else self._readable).poll(_milliseconds_until(deadline)):
                part = f"sent only {got} of the {size} bytes of its answer" if got else ""
                raise TimeoutError(part or "gave no answer")
            unsent = unsent and self._write(unsent)
            got += self._read(room[got:])

    def _write(self, data: memoryview) -> memoryview | None:
        """Returns what is left."""
        try:
            count = os.write(self._writing, data)
            return data[count:] if count < len(data) else None
        except BlockingIOError:
            return data
        except OSError:
            return None  # It has gone. Its last words may say why.

    def _read(self, room: memoryview) -> int:
        try:
            count = os.readv(self._reading, [room])
        except BlockingIOError:
            return 0
        except OSError:
            count = 0
        if not count:
            raise Gone("closed the connection")
        return count

    def _unexpected(self, data: bytes, header: bytes) -> Fault:
        deadline, room = time.monotonic() + _SECONDS_FOR_A_REASON, memoryview(bytearray(SLACK))
        with suppress(Gone):
            while b"\n" not in data and len(data) < _REASON_BYTES and not data.startswith(b"DATA"):
                if not self._readable.poll(_milliseconds_until(deadline)):
                    break
                data += room[: self._read(room)]
        if data.startswith(b"FAIL"):
            return _reported(data)
        if data.startswith(b"DATA") and len(data) >= HEADER.size:
            given, wanted = (HEADER.unpack_from(each)[1] for each in (data, header))
            return Fault(f"answered with {given} rows, not {wanted}")
        return Fault(f"sent {_quoted(data)} in place of DATA; {_ADVICE}")


def slow(limit: str) -> str:
    return f"it has to flush its output; if it is just slow or busy, raise {limit}"


def _milliseconds_until(deadline: float) -> float:
    return max(0.0, deadline - time.monotonic()) * 1000


def _quoted(data: bytes | bytearray) -> str:
    start = bytes(data[:_QUOTED_BYTES])
    return repr(start.partition(b"\n")[0] or start)[1:]


def _reported(data: bytes | bytearray) -> Fault:
    text = data[len(b"FAIL") : _REASON_BYTES].partition(b"\n")[0].decode(errors="replace")
    return Fault(f"reports: {''.join(filter(str.isprintable, text)).strip()}")
