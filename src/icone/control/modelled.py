"""Lays out the elements that need a routine: all but plain sums and tanh."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from icone.control.assembler import COPY, Assembler
from icone.control.program import (
    CopyEntry,
    DynamicEntry,
    NeuronEntry,
    Operation,
    SynapseEntry,
    TransferEntry,
)
from icone.control.wiring import Wiring
from icone.errors import IconeError
from icone.network.elements import Neuron
from icone.network.models import Activation, Dynamic, SynapseModel, Transfer, Weighted

_STREAMS = 2**31
_UNDEFINED = Transfer.output, Activation.activation, SynapseModel.deliver


class Modelled:
    def __init__(
        self,
        assembler: Assembler,
        wiring: Wiring,
        slots: dict[int, int],
        slot_count: int,
        biases: dict[int, int],
    ) -> None:
        self.assembler, self.wiring, self.net = assembler, wiring, wiring.net
        self.slots, self.slot_count, self.biases = slots, slot_count, biases
        self.learning: dict[int, int] = {}
        self._weights: dict[int, int] = {}
        """Synapse → the place of its weight."""
        self._neurons: dict[int, NeuronEntry] = {}

    def reserve(self, neurons: Iterable[Neuron]) -> None:
        """Give neurons their memory. It comes first, as a target may read that of its source."""
        assembler = self.assembler
        for neuron in neurons:
            model, places = neuron.activation, self.wiring.incoming[neuron.id]
            regulated = 0
            if model.regulates:
                places.sort(key=self._is_steady)
                regulated = sum(not self._is_steady(place) for place in places)
            memory = model.initial_memory(neuron.transfer, neuron.tags.get("start_activation", 0.0))
            self._neurons[neuron.id] = NeuronEntry(
                settings=assembler.settings(model),
                stream=neuron.id % _STREAMS,
                bias=assembler.constants.add([self.biases[neuron.id]]),
                activation=self.slot_count + self.slots[neuron.id],
                output=self.slots[neuron.id],
                inputs=assembler.cells(len(places)),
                degree=len(places),
                weights=assembler.memory.add(places),
                sources=assembler.cells(regulated),
                transmitters=assembler.memory.add(assembler.picks([1.0] * regulated)),
                regulated=regulated,
                memory=assembler.memory.add(assembler.picks(memory)),
                memory_size=len(memory),
            )

    def synapses(self, neurons: Iterable[Neuron]) -> list[Operation]:
        """Work out what reaches these neurons, beginning with the synapses of highest order."""
        assembler = self.assembler
        operations: list[Operation] = []
        copies, ends = [], []
        for neuron in neurons:
            entry = self._neurons[neuron.id]
            ends.append((neuron.id, entry.output, entry.inputs, entry.weights))
            copies += self._regulation(neuron, entry)
        while ends:
            entries, nested = defaultdict(list), []
            for end, target, deliveries, weights in ends:
                for k, place in enumerate(self.wiring.incoming[end]):
                    id, source, _, _, model, enabled, _ = self.wiring.synapses[place]
                    if not enabled:
                        continue
                    self._weights[id] = weights + k
                    if model.learns():
                        self.learning[id] = weights + k
                    places = () if type(model) is Weighted else self.wiring.incoming.get(id, ())
                    inputs, memory = assembler.cells(len(places)), model.initial_memory()
                    if places:
                        nested.append((id, target, inputs, assembler.memory.add(places)))
                    synapse = SynapseEntry(
                        settings=assembler.settings(model),
                        stream=id % _STREAMS,
                        weight=weights + k,
                        delivery=deliveries + k,
                        source=self.slots[source],
                        source_activation=self.slot_count + self.slots[source],
                        target=target,
                        inputs=inputs,
                        degree=len(places),
                        memory=assembler.memory.add(assembler.picks(memory)) if memory else 0,
                        memory_size=len(memory),
                    )
                    entries[type(model)].append(synapse)
            operations[:0] = self._calls(entries, "deliver")
            ends = nested
        return [*operations, assembler.call(COPY, copies)] if copies else operations

    def activations(self, neurons: Iterable[Neuron]) -> list[Operation]:
        entries = defaultdict(list)
        for neuron in neurons:
            entries[type(neuron.activation)].append(self._neurons[neuron.id])
        return self._calls(entries, "activation")

    def transfers(self, neurons: Iterable[Neuron]) -> list[Operation]:
        entries = defaultdict(list)
        for neuron in neurons:
            settings, slot = self.assembler.settings(neuron.transfer), self.slots[neuron.id]
            entry = TransferEntry(settings, self.slot_count + slot, slot)
            entries[type(neuron.transfer)].append(entry)
        return self._calls(entries, "output")

    def dynamics(self, dynamics: Sequence[Dynamic]) -> list[Operation]:
        """Copy each one's weights and outputs side by side, call it, and copy the weights back."""
        if not dynamics:
            return []
        assembler, operations = self.assembler, []
        place_of = {id: place for place, id in enumerate(self.net.synapses)}
        parameter = len(self.net.synapses) + len(self.net.neurons)
        for function, synapses, neurons, parameters in dynamics:
            entry = DynamicEntry(
                weights=assembler.memory.add([place_of[id] for id in synapses]),
                synapses=len(synapses),
                outputs=assembler.cells(len(neurons)),
                neurons=len(neurons),
                parameters=assembler.memory.add(range(parameter, parameter + len(parameters))),
                parameter_count=len(parameters),
            )
            parameter += len(parameters)
            # A synapse that is not at work keeps its column, but its weight goes nowhere.
            fetch = []
            for cell, id in enumerate(synapses, entry.weights):
                if id in self._weights:
                    self.learning[id] = self._weights[id]
                    fetch.append(CopyEntry(self._weights[id], cell))
            put_back = [CopyEntry(cell, weight) for weight, cell in fetch]
            for cell, id in enumerate(neurons, entry.outputs):
                fetch.append(CopyEntry(self.slots[id], cell))
            operations += [
                assembler.call(COPY, fetch),
                assembler.call(function, [entry]),
                assembler.call(COPY, put_back),
            ]
        return operations

    def _regulation(self, neuron: Neuron, entry: NeuronEntry) -> list[CopyEntry]:
        """Copies that show a regulating neuron its sources as they were before this level."""
        copies = []
        for k, place in enumerate(self.wiring.incoming[neuron.id][: entry.regulated]):
            synapse = self.wiring.synapses[place]
            self.learning[synapse.id] = entry.weights + k
            copies.append(CopyEntry(self.slots[synapse.source], entry.sources + k))
            source = self._neurons.get(synapse.source)
            regulates = self.net.neurons[synapse.source].activation.regulates
            if source and regulates and source.memory_size:
                copies.append(CopyEntry(source.memory, entry.transmitters + k))
        return copies

    def _is_steady(self, place: int) -> bool:
        return self.net.neurons[self.wiring.synapses[place].source].activation.steady

    def _calls(self, entries: dict[Any, list[Any]], method: str) -> list[Operation]:
        for model in entries:
            if getattr(model, method) in _UNDEFINED:
                raise IconeError(f"the model {model.__name__} cannot run: it has no {method}()")
        return [self.assembler.call(model, table) for model, table in entries.items()]
