"""A network as the types and functions of a header and a source file."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from icone.formats.c import text
from icone.formats.c.arithmetic import Arithmetic
from icone.formats.c.board import Board, Signal
from icone.formats.c.functions import Functions
from icone.formats.c.plan import Plan
from icone.formats.c.ports import Ports
from icone.formats.c.rules import rule_lines
from icone.formats.c.update import Update


class Public(NamedTuple):
    """A function that the header declares."""

    signature: str
    definition: str


class Program:
    def __init__(self, plan: Plan, prefix: str, arithmetic: Arithmetic, ports: Ports) -> None:
        self.plan, self.prefix, self.arithmetic, self.ports = plan, prefix, arithmetic, ports
        self.functions = Functions(arithmetic)
        self.boards = [Board(plan, k, prefix, arithmetic) for k in range(len(plan.boards) or 1)]
        self.words = list(text.distinct_words(dict(enumerate(plan.boards))).values())
        """Each board's name in identifiers."""
        rounds = [self._rounds(board) for board in self.boards]
        received = {signal for board in self.boards for signal in board.received}
        self.sent = [
            sorted(signal for signal in received if plan.board_of[signal.neuron] == board.number)
            for board in self.boards
        ]
        self.of_boards = [self._of_board(k, rounds[k]) for k in range(len(plan.boards))]
        if plan.boards:
            reset = [f"{prefix}_{word}_reset(&net->board_{word});" for word in self.words]
            step = self._all_boards()
        else:
            sensing = ports.sensing(self.boards[0])
            reset = self.boards[0].reset()
            step = _paragraphs([[text.comment("Readings"), *sensing] * bool(sensing), rounds[0][0]])
        self.of_network = [
            self._public(prefix, "reset", [], reset),
            self._public(prefix, "step", ["sensors", "motors"], step),
        ]

    def _rounds(self, board: Board) -> list[list[str]]:
        rounds: list[list[list[str]]] = [[] for _ in range(self.plan.rounds)]
        weights: dict[int, str] = {}
        for stage in self.plan.stages:
            update = Update(board, stage, self.functions)
            rounds[stage.round].append(update.lines())
            weights |= update.weights
        rules = rule_lines(board, weights, self.functions)
        rounds[-1] += rules, self.ports.acting(board), ["net->steps++;"]
        return [_paragraphs(parts) for parts in rounds]

    def _of_board(self, number: int, rounds: Sequence[list[str]]) -> list[Public]:
        board, name = self.boards[number], f"{self.prefix}_{self.words[number]}"
        send = [self._send(board, signal) for signal in self.sent[number]]
        cases = [
            text.braced(f"if (bus_round == {k})", lines) for k, lines in enumerate(rounds) if lines
        ]
        step = _paragraphs(cases) if len(rounds) > 1 else rounds[0]
        return [
            self._public(name, "reset", [], board.reset()),
            self._public(name, "sense", ["sensors"], self.ports.sensing(board)),
            self._public(name, "send", ["bus"], send),
            self._public(name, "step", ["bus_round", "bus", "motors"], step),
        ]

    def _send(self, board: Board, signal: Signal) -> str:
        return f"bus[{board.bus_name(signal)}] = {board.read(signal)};"

    def _all_boards(self) -> list[str]:
        def each(action: str, arguments: str) -> list[str]:
            return [
                f"{self.prefix}_{w}_{action}(&net->board_{w}, {arguments});" for w in self.words
            ]

        upper = self.prefix.upper()
        exchange = text.comment("Here, boards with processors of their own exchange the bus.")
        return [
            f"number bus[{upper}_BUS_VALUES{'' if any(self.sent) else ' + 1'}] = {{0}};",
            *each("sense", "sensors"),
            *text.braced(
                f"for (int bus_round = 0; bus_round < {upper}_BUS_ROUNDS; bus_round++)",
                [*each("send", "bus"), exchange, *each("step", "bus_round, bus, motors")],
            ),
        ]

    def _public(self, owner: str, action: str, parameters: list[str], body: list[str]) -> Public:
        number, sends = f"{self.prefix}_number", action == "send"
        declared = {
            "net": f"{'const ' * sends}{owner}_state *net",
            "sensors": f"const {number} sensors[]",
            "bus_round": "int bus_round",
            "bus": f"{'const ' * (not sends)}{number} bus[]",
            "motors": f"{number} motors[]",
        }
        names = ["net", *parameters]
        signature = text.call(f"void {owner}_{action}", [declared[name] for name in names])
        return Public(signature, text.function(signature, body, names))


def _paragraphs(parts: Iterable[list[str]]) -> list[str]:
    return [line for part in parts if part for line in ["", *part]][1:]
