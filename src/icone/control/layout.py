"""Turns the structure of a network into a program for the kernel."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count, repeat, zip_longest

import numpy as np
from numpy.typing import NDArray

from icone.control.assembler import Assembler, Routine
from icone.control.binding import bind, scaling
from icone.control.modelled import Modelled
from icone.control.program import FIRST_SENSOR, LANES, SUM, TANH, ZERO, Operation, whole_blocks
from icone.control.wiring import Kind, Wiring
from icone.network.elements import TOP, Neuron
from icone.network.genome import Genome
from icone.network.models import Dynamic, Floats


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    """All of a compiled network but its weights and biases."""

    code: NDArray[np.int32]
    first_operation: int
    routines: tuple[Routine, ...]
    literals: Floats
    constant_picks: NDArray[np.intp]
    memory_picks: NDArray[np.intp]
    sensor_middles: Floats
    sensor_signs: Floats
    motor_count: int
    slot_count: int
    slots: dict[int, int]
    """Neuron → the place of its output. A hidden neuron has the place of 0, a pruned one none."""
    learning: dict[int, int]
    """Synapse → the place of its weight, if that can change."""


class Builder:
    def __init__(
        self,
        net: Genome,
        sensors: Sequence[str] | None,
        motors: Sequence[str] | None,
        prune: bool,
        dynamics: Sequence[Dynamic],
    ) -> None:
        self.net, self.dynamics = net, dynamics
        self.wiring = wiring = Wiring(net, dynamics)
        self.sensors, self.motors = (
            [None if neuron is None or neuron.id in wiring.hidden else neuron for neuron in bound]
            for bound in (bind(net, "sensor", sensors), bind(net, "motor", motors))
        )
        self.kinds = wiring.kinds(prune)
        parameters = sum(len(dynamic.parameters) for dynamic in dynamics)
        self.assembler = Assembler(len(net.synapses) + len(net.neurons) + parameters)
        self.biases = dict(zip(net.neurons, count(len(net.synapses))))
        """Neuron → the pick of its bias."""
        self.slots = dict.fromkeys(wiring.hidden, ZERO)
        self.slots |= {n.id: slot for slot, n in enumerate(self.sensors, FIRST_SENSOR) if n}
        self.slot_count = whole_blocks(FIRST_SENSOR + len(self.sensors))
        for neurons in self.kinds.values():
            # Neighbours in a block have similar degrees, which leaves few lanes idle.
            neurons.sort(key=lambda neuron: len(wiring.incoming[neuron.id]), reverse=True)
            self.slots.update(zip([neuron.id for neuron in neurons], count(self.slot_count)))
            self.slot_count += whole_blocks(len(neurons))
        # The last item, which is no neuron, serves the idle lanes.
        sources = map(self.slots.get, [*wiring.sources, TOP], repeat(ZERO))
        self.sources = np.fromiter(sources, np.int32, len(wiring.sources) + 1)

    def build(self) -> Layout:
        assembler = self.assembler
        self._lay_out_neurons()
        middles, reaches = self._lay_out_interface()
        modelled = Modelled(assembler, self.wiring, self.slots, self.slot_count, self.biases)
        modelled.reserve([n for kind in self.kinds for n in self.kinds[kind] if not kind.summed])
        operations = self._update(modelled) + modelled.dynamics(self.dynamics)
        first_operation = assembler.code.add(list(chain.from_iterable(operations)))
        assembler.constants.align(assembler.zero)
        assembler.memory.align(assembler.zero)
        return Layout(
            code=assembler.code.array(np.int32),
            first_operation=first_operation,
            routines=tuple(assembler.routines),
            literals=np.array(assembler.literals, float),
            constant_picks=assembler.constants.array(np.intp),
            memory_picks=assembler.memory.array(np.intp),
            sensor_middles=np.array(middles),
            sensor_signs=np.sign(reaches),
            motor_count=len(self.motors),
            slot_count=self.slot_count,
            slots=self.slots,
            learning=dict(sorted(modelled.learning.items())),
        )

    def _lay_out_neurons(self) -> None:
        assembler = self.assembler
        outputs, activations = np.full((2, self.slot_count), assembler.zero)
        for neuron in self.net.neurons.values():
            if (tags := neuron.tags) and (slot := self.slots.get(neuron.id, ZERO)) != ZERO:
                if tags.get("hidden_bias"):
                    self.biases[neuron.id] = assembler.zero
                if "start_output" in tags:
                    (outputs[slot],) = assembler.picks([tags["start_output"]])
                if "start_activation" in tags:
                    (activations[slot],) = assembler.picks([tags["start_activation"]])
        assembler.memory.add(outputs)
        # Only routines read an old activation; other networks share one scratch area in a batch.
        if self.dynamics or not all(kind.summed and kind.tanh for kind in self.kinds):
            assembler.memory.add(activations)

    def _lay_out_interface(self) -> tuple[list[float], list[float]]:
        assembler = self.assembler
        middles, reaches = scaling(self.sensors)
        motor_middles, motor_reaches = scaling(self.motors)
        assembler.code.add([self.slots[motor.id] if motor else ZERO for motor in self.motors])
        assembler.constants.add([self.biases[n.id] if n else assembler.zero for n in self.sensors])
        gains = [1 / reach for reach in motor_reaches]
        assembler.constants.add(assembler.picks(reaches + motor_middles + gains))
        return middles, reaches

    def _update(self, modelled: Modelled) -> list[Operation]:
        """Level by level: all activations from the same outputs, and only then the new outputs."""
        phases: dict[tuple[int, int], list[Operation]] = {}
        for kind, neurons in self.kinds.items():
            for phase, operations in enumerate(self._phases(kind, neurons, modelled)):
                for turn in range(kind.span):
                    phases.setdefault((kind.level + turn, phase), []).extend(
                        operation._replace(repeat=turn) if turn else operation
                        for operation in operations
                    )
        return [operation for key in sorted(phases) for operation in phases[key]]

    def _phases(
        self, kind: Kind, neurons: list[Neuron], modelled: Modelled
    ) -> tuple[list[Operation], ...]:
        slot, size = self.slots[neurons[0].id], whole_blocks(len(neurons))
        if kind.summed:
            deliver, activate = [], [self._sum(neurons, slot, size)]
            settled_size = activate[0].settled_size
        else:
            deliver, activate = modelled.synapses(neurons), modelled.activations(neurons)
            settled_size = size
        tanh = Operation(TANH, slot=slot, size=size, settled_size=settled_size)
        return deliver, activate, [tanh] if kind.tanh else modelled.transfers(neurons)

    def _sum(self, neurons: list[Neuron], slot: int, size: int) -> Operation:
        """Cut the synapses into slabs: the n-th synapse of each neuron of a block."""
        assembler, idle = self.assembler, len(self.wiring.synapses)
        incoming = [self.wiring.incoming[neuron.id] for neuron in neurons]
        incoming += [[]] * (size - len(neurons))
        blocks: list[int] = []
        slabs: list[tuple[int, ...]] = []
        for block in range(0, size, LANES):
            blocks += [block] * len(incoming[block])
            slabs += zip_longest(*incoming[block : block + LANES], fillvalue=idle)
        places = np.fromiter(chain.from_iterable(slabs), np.intp, len(slabs) * LANES)
        table = assembler.code.add(blocks)
        assembler.code.add(self.sources[places])
        assembler.constants.align(assembler.zero)
        biases = assembler.constants.add([self.biases[neuron.id] for neuron in neurons])
        assembler.constants.align(assembler.zero)
        assembler.constants.add(np.where(places == idle, assembler.zero, places))
        settled_size = blocks[-1] + LANES if blocks else 0
        return Operation(SUM, table, len(slabs), slot, size, settled_size, biases)
