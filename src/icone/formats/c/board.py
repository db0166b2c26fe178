"""The state of one processor, and how its code reads other neurons."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

import numpy as np

from icone.errors import IconeError
from icone.formats.c import text
from icone.formats.c.arithmetic import Arithmetic
from icone.formats.c.plan import Plan
from icone.network.genome import Genome

SEED = int(np.random.SeedSequence(0).generate_state(1, np.uint64)[0]) >> 1
"""What `Controller` makes of the seed 0."""

Quantity = Literal["output", "activation", "transmitter"]


class Signal(NamedTuple):
    """One number of a neuron that others read."""

    neuron: int
    quantity: Quantity


class Board:
    """A network without boards is a single one."""

    def __init__(self, plan: Plan, number: int, prefix: str, arithmetic: Arithmetic) -> None:
        self.plan, self.number, self.prefix, self.arithmetic = plan, number, prefix, arithmetic
        self.neurons = [n for id, n in plan.neurons.items() if plan.board_of[id] == number]
        self.received: set[Signal] = set()
        self.draws = False
        """A model draws random numbers."""
        self._fields: dict[str, tuple[str, str]] = {}
        self._starts: list[str] = []
        for neuron in self.neurons:
            name = plan.name(neuron.id)
            senses = neuron.role == "sensor"
            self._fields[name] = f"{prefix}_{'sensor' if senses else 'neuron'} {name};", ""
            for quantity in () if senses else ("activation", "output"):
                with blaming(plan.net, neuron.id):
                    self._start(f"{name}.{quantity}", neuron.tags.get(f"start_{quantity}", 0.0))

    def keep(self, name: str, start: float | Sequence[float], note: str = "") -> str:
        """A number or an array that lasts from step to step."""
        if isinstance(start, float | int):
            size, cells = "", [(name, start)]
        elif not len(start):
            return "0"
        else:
            size, cells = f"[{len(start)}]", [(f"{name}[{k}]", x) for k, x in enumerate(start)]
        if name not in self._fields:
            self._fields[name] = f"{self.prefix}_number {name}{size};", note
            for cell, value in cells:
                self._start(cell, value)
        return f"net->{name}"

    def read(self, signal: Signal) -> str:
        if self.plan.neurons[signal.neuron].role == "sensor":
            signal = Signal(signal.neuron, "output")  # It is also its activation.
        if self.plan.board_of[signal.neuron] != self.number:
            self.received.add(signal)
            return f"bus[{self.bus_name(signal)}]"
        name = self.plan.name(signal.neuron)
        if signal.quantity == "transmitter":
            return f"net->{name}_memory[0]"
        return f"net->{name}.{signal.quantity}"

    def bus_name(self, signal: Signal) -> str:
        quantity = "" if signal.quantity == "output" else f"_{signal.quantity}"
        return f"{self.prefix}_bus_{self.plan.name(signal.neuron)}{quantity}".upper()

    def fields(self) -> list[str]:
        rows = [("uint64_t steps;", "Since the reset.")]
        rows += [
            ("uint64_t seed;", "Change it after a reset for other random numbers.")
        ] * self.draws
        return text.annotated([*rows, *self._fields.values()])

    def reset(self) -> list[str]:
        clear = "for (uint32_t k = 0; k < sizeof *net; k++) ((unsigned char *)net)[k] = 0;"
        return [clear, *[f"net->seed = UINT64_C({SEED});"] * self.draws, *self._starts]

    def _start(self, cell: str, value: float) -> None:
        if value:
            self._starts.append(f"net->{cell} = {self.arithmetic.constant(value)};")


@contextmanager
def blaming(net: Genome, neuron: int) -> Iterator[None]:
    try:
        yield
    except IconeError as error:
        raise IconeError(f"cannot export the neuron {net.label(neuron)!r}: {error}") from None
