"""One rollout's conversation with a simulator: INIT, then STEP after STEP, then STOP."""

import numpy as np

from icone.errors import listing
from icone.worlds.external.greeting import Greeting
from icone.worlds.external.lending import Loan
from icone.worlds.external.simulator import Simulator
from icone.worlds.external.tables import NONSENSE, read_rows, write_rows
from icone.worlds.external.wire import HEADER, SLACK, Answer, Fault
from icone.worlds.streams import Stream, generators
from icone.worlds.trials import Trials

_DOUBLE = 8


class _Message:
    """A header and a table, in one block of memory."""

    def __init__(self, rows: int, columns: int) -> None:
        memory = np.zeros((HEADER.size + SLACK) // _DOUBLE + rows * columns, "<f8")
        self.table = memory[HEADER.size // _DOUBLE :][: rows * columns].reshape(rows, columns)
        self.bytes = memory.view(np.uint8).data
        self.row_bytes = columns * _DOUBLE


class Session:
    """It keeps no reference to its trials, so that dropping them closes the link at once."""

    def __init__(self, simulator: Simulator, rows: int) -> None:
        self._simulator, self._loan = simulator, Loan(simulator)
        self._link = self._loan.link
        self.values = np.zeros((len(simulator.values), rows))
        self._failed = np.zeros(rows, bool)
        self._request = _Message(rows, 1 + len(simulator.motors))
        self._answer = _Message(rows, 1 + len(simulator.sensors) + len(simulator.values))
        self._rows, self._step = rows, self._framed(b"STEP", self._request, rows)

    def start(self, trials: Trials, evolving: list[str]) -> None:
        simulator, greeting = self._simulator, self._link.greeting
        if misfit := _misfit(simulator, greeting, trials.rows, evolving):
            self._link.fail(Fault(misfit))
        parameters = greeting.parameters | simulator.parameters
        request = _Message(trials.rows, 2 + len(parameters))
        request.table[:, 0] = [r.integers(2**31) for r in generators(trials.seeds, Stream.WORLD)]
        request.table[:, 1:] = trials.dt, *parameters.values()
        request.table[:, [2 + list(parameters).index(name) for name in evolving]] = (
            trials.body_values
        )
        self._link.exchange(*self._framed(b"INIT", request, trials.rows), simulator.start_timeout)
        trials.at_end.append(self._stop)
        self._take_answer(trials)

    def step(self, trials: Trials) -> None:
        if rows := write_rows(trials.active, trials.motors, self._request.table):
            if rows != self._rows:
                self._rows, self._step = rows, self._framed(b"STEP", self._request, rows)
            self._link.exchange(*self._step, self._simulator.timeout)
            self._take_answer(trials)

    def _stop(self) -> None:
        if self._link.is_open:
            stop = self._framed(b"STOP", self._request, 0)
            self._link.exchange(*stop, self._simulator.start_timeout)
            self._loan.give_back()

    def _framed(self, word: bytes, request: _Message, rows: int) -> tuple[memoryview, Answer]:
        HEADER.pack_into(request.bytes, 0, word, rows)
        size = HEADER.size + rows * self._answer.row_bytes
        answer = Answer(self._answer.bytes, HEADER.pack(b"DATA", rows), size)
        return request.bytes[: HEADER.size + rows * request.row_bytes], answer

    def _take_answer(self, trials: Trials) -> None:
        failures = read_rows(
            self._answer.table, trials.active, trials.sensors, self.values,
            trials.stopping, self._failed,
        )  # fmt: skip
        if failures == NONSENSE:
            status = next(each for each in self._answer.table[:, 0] if each not in (0, 1, 2))
            layout = "a row is little-endian doubles: the status, the sensors, the values"
            self._link.fail(Fault(f"gave a trial the status {status:g}; valid: 0, 1, 2 ({layout})"))
        if failures:
            trials.fail(self._failed)


def _misfit(simulator: Simulator, greeting: Greeting, rows: int, evolving: list[str]) -> str:
    for kind in "sensors", "motors", "values":
        if (now := getattr(greeting, kind)) != (expected := getattr(simulator, kind)):
            return (
                f"has the {kind} [{listing(now)}], but the task was made for [{listing(expected)}]"
            )
    if rows > greeting.batch:
        return f"takes at most {greeting.batch} trials at once; set batch={greeting.batch}"
    for name in (*simulator.parameters, *evolving):
        if name not in greeting.parameters:
            return f"has no parameter {name!r}; valid: {listing(greeting.parameters) or 'none'}"
    return ""
