"""Sensors and motors: their names in the header, their scaling and flips, and the fade-in."""

from icone.control.binding import scaling
from icone.errors import IconeError
from icone.formats.c import text
from icone.formats.c.arithmetic import Term, count
from icone.formats.c.board import Board, Signal, blaming
from icone.formats.c.plan import Plan
from icone.network.elements import Neuron
from icone.worlds import AnyTask, Task
from icone.worlds.neurons import Command, Motor, NormalForce, Orientation, Reading, Sensor, Strength


class Ports:
    def __init__(
        self,
        plan: Plan,
        prefix: str,
        task: AnyTask | None,
        rate: float | None,
        fade_in: float | None,
    ) -> None:
        self.plan, self.prefix, self.rate = plan, prefix, rate
        self.fade_in = plan.net.tags.get("fade_in", 0.0) if fade_in is None else fade_in
        self.columns = {
            role: [neuron for neuron in plan.net.neurons.values() if neuron.role == role]
            for role in ("sensor", "motor")
        }
        self.index = {
            id: f"{prefix}_{role}_{word}".upper()
            for role, neurons in self.columns.items()
            for id, word in text.distinct_words({n.id: n.name for n in neurons}).items()
        }
        self._spans: dict[tuple[str, str], str] = {}
        if isinstance(task, Task):
            self._spans |= {("sensor", s.name): _span(s) for s in task.world.sensor_neurons()}
            self._spans |= {("motor", m.name): _span(m) for m in task.world.motor_neurons()}

    def enumeration(self, role: str) -> list[str]:
        rows = [(f"{self.index[n.id]},", self._describe(n)) for n in self.columns[role]]
        return text.braced(
            "enum", text.annotated([*rows, (f"{self.prefix}_{role}s".upper(), "")]), ";"
        )

    def sensing(self, board: Board) -> list[str]:
        lines = []
        for neuron in board.neurons:
            if neuron.role == "sensor":
                with blaming(self.plan.net, neuron.id):
                    lines += self._sense(board, neuron)
        return lines

    def acting(self, board: Board) -> list[str]:
        """Board 0 also zeroes the hidden motors that are on no board."""
        lines = []
        for neuron in self.columns["motor"]:
            if (self.plan.board_of[neuron.id] or 0) == board.number:
                with blaming(self.plan.net, neuron.id):
                    lines.append(f"motors[{self.index[neuron.id]}] = {self._act(board, neuron)};")
        return [text.comment("Commands"), *lines] if lines else []

    def _sense(self, board: Board, neuron: Neuron) -> list[str]:
        (middle,), (reach,) = scaling([neuron])
        bias = 0.0 if neuron.tags.get("hidden_bias") else neuron.bias or 0.0
        offset = middle + (bias if reach > 0 else -bias)
        own, reading = self.plan.name(neuron.id), f"unit(sensors[{self.index[neuron.id]}])"
        term = Term(None if reach == 1 else reach, reading)
        return board.arithmetic.sum(
            f"net->{own}.output", [Term(offset), term] if offset else [term]
        )

    def _act(self, board: Board, neuron: Neuron) -> str:
        if neuron.id not in self.plan.neurons:
            return "0"
        (middle,), (reach,) = scaling([neuron])
        value = board.read(Signal(neuron.id, "output"))
        if middle or abs(reach) != 1:
            value = board.arithmetic.scaled(value, middle, reach)
        elif reach < 0:
            value = f"-{value}"
        steps = self._fade_steps(neuron)
        return f"fade(unit({value}), net->steps, {count(steps)})" if steps else f"unit({value})"

    def _fade_steps(self, neuron: Neuron) -> int:
        milliseconds: float = neuron.tags.get("fade_in", self.fade_in)
        if not milliseconds:
            return 0
        if self.rate is None:
            raise IconeError("a fade-in needs the steps per second; give --rate (rate=...)")
        return max(1, round(min(milliseconds * self.rate / 1000, 1e18)))

    def _describe(self, neuron: Neuron) -> str:
        notes = [self._spans.get((neuron.role, neuron.name), "")]
        if (board := self.plan.board_of[neuron.id]) is not None and self.plan.boards:
            notes.append(f"on {self.plan.boards[board]}")
        notes.append("unused" * (neuron.id not in self.plan.neurons))
        return ", ".join([self.plan.net.label(neuron.id), *filter(None, notes)])


def _span(port: Sensor | Motor) -> str:
    """What -1 and 1 stand for in the simulation."""
    if isinstance(port, Reading | Command):
        wraps = isinstance(port, Reading) and port.wraps
        return f"{port.low:.6g} to {port.high:.6g}" + ", wrapping" * wraps
    if isinstance(port, Orientation):
        return "-3.14159 to 3.14159, wrapping"
    if isinstance(port, NormalForce):
        return f"0 to {port.high:.6g}"
    if isinstance(port, Strength):
        return f"force limit, 0 at or below 0 and {port.high:.6g} at 1"
    return ""
