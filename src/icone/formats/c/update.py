"""The statements that update a board's neurons in one stage."""

from collections.abc import Sequence
from typing import Any

from icone.formats.c import text
from icone.formats.c.arithmetic import Term
from icone.formats.c.board import Board, Quantity, Signal, blaming
from icone.formats.c.functions import Argument, Functions, Offers
from icone.formats.c.plan import Stage
from icone.network.elements import Neuron, Synapse
from icone.network.models import Additive, FixedPoint, Weighted
from icone.network.models.arithmetic import fixed_point

_STREAMS = 2**31


class Update:
    """All activations from the same outputs, and only then the new outputs."""

    def __init__(self, board: Board, stage: Stage, functions: Functions) -> None:
        self.board, self.stage, self.functions = board, stage, functions
        self.plan, self.net, self.arithmetic = board.plan, board.plan.net, board.arithmetic
        self.neurons = [n for n in stage.neurons if self.plan.board_of[n.id] == board.number]
        self.weights: dict[int, str] = {}
        """Synapse → the place of its weight, for those at work whose weight can change."""
        self._updated = {neuron.id for neuron in self.neurons}
        self._ruled = {id for dynamic in self.plan.dynamics for id in dynamic.synapses}
        self._earlier: dict[str, str] = {}
        self._lines: list[str] = []

    def lines(self) -> list[str]:
        if not self.neurons:
            return []
        activations, outputs = [], []
        for neuron in self.neurons:
            with blaming(self.net, neuron.id):
                activations += self._activate(neuron)
                outputs.append(self._transfer(neuron))
        earlier = [f"const number {name} = {value};" for name, value in self._earlier.items()]
        lines = [*earlier, *activations, "", *outputs]
        _, level, turns, _ = self.stage
        if turns > 1:
            loop = text.braced(f"for (int turn = 0; turn < {turns}; turn++)", lines)
            return [text.comment(f"Levels {level} to {level + turns - 1}"), *loop]
        return [text.comment(f"Level {level}"), *(text.braced("", lines) if earlier else lines)]

    def _transfer(self, neuron: Neuron) -> str:
        own, model = f"net->{self.plan.name(neuron.id)}", neuron.transfer
        offers = {"activation": lambda: Argument("number", f"{own}.activation")}
        return self._assign(f"{own}.output", model, type(model).output, offers)

    def _activate(self, neuron: Neuron) -> list[str]:
        name, model = self.plan.name(neuron.id), neuron.activation
        self._lines = []
        synapses, regulated, weights = self.plan.incoming(neuron.id), [], "0"
        if model.regulates:
            steady = [s for s in synapses if self.net.neurons[s.source].activation.steady]
            regulated = [s for s in synapses if s not in steady]
            synapses = regulated + steady
            weights = self.board.keep(f"{name}_weights", [s.weight for s in regulated])
            self.weights |= {s.id: f"{weights}[{k}]" for k, s in enumerate(regulated)}
        inputs = [self._deliver(synapse, neuron) for synapse in synapses]
        bias = 0.0 if neuron.tags.get("hidden_bias") else neuron.bias or 0.0
        terms = [Term(bias), *inputs] if bias else inputs
        if type(model).activation is Additive.activation:
            self._lines += self.arithmetic.sum(f"net->{name}.activation", terms)
            return self._scoped()
        memory = self.board.keep(f"{name}_memory", _initial_memory(neuron))
        offers: Offers = {
            "neuron.total": lambda: self._total(terms),
            "neuron.bias": lambda: Argument("number", self.arithmetic.constant(bias)),
            "neuron.inputs": lambda: self._array("inputs", [*map(self.arithmetic.term, inputs)]),
            "len(neuron.inputs)": lambda: _count(inputs),
            "neuron.activation": lambda: Argument("number", f"net->{name}.activation"),
            "neuron.output": lambda: Argument("number", f"net->{name}.output"),
            "neuron.memory": lambda: Argument("number *", memory),
            "len(neuron.memory)": lambda: _count(_initial_memory(neuron)),
            "neuron.weights": lambda: Argument("number *", weights),
            "len(neuron.weights)": lambda: _count(regulated),
            "neuron.sources": lambda: self._array("sources", [*map(self._source, regulated)]),
            "neuron.transmitters": lambda: self._array(
                "transmitters", [*map(self._transmitter, regulated)]
            ),
            **self._timing("neuron", neuron.id, neuron),
        }
        statement = self._assign(f"net->{name}.activation", model, type(model).activation, offers)
        self._lines.append(statement)
        return self._scoped()

    def _deliver(self, synapse: Synapse, receiver: Neuron) -> Term:
        """What reaches the target. A synapse that learns or has a memory runs here and now."""
        if not synapse.enabled:
            return Term(0.0)
        model, kind, name = synapse.model, type(synapse.model), f"s{synapse.id}"
        note = self.net.label(synapse.id)
        if synapse.id not in self.weights and (model.learns() or synapse.id in self._ruled):
            self.weights[synapse.id] = self.board.keep(f"{name}_weight", synapse.weight, note)
        weight = self.weights.get(synapse.id)
        if weight is None and kind.deliver is Weighted.deliver:
            return Term(synapse.weight, self._source(synapse))
        # Cutting a weight that has been rounded could land it a whole step lower.
        if weight is None and isinstance(model, FixedPoint) and kind.deliver is FixedPoint.deliver:
            return Term(fixed_point(synapse.weight, model.bits, model.limit), self._source(synapse))
        start = model.initial_memory()
        memory = self.board.keep(f"{name}_memory", start, note)
        nested = [] if kind is Weighted else self.plan.incoming(synapse.id)
        inputs = [self._deliver(each, receiver) for each in nested]
        literal = ", ".join(map(self.arithmetic.term, inputs))
        offers: Offers = {
            "synapse.weight": lambda: Argument(
                "number", weight or self.arithmetic.constant(synapse.weight)
            ),
            "synapse.source": lambda: Argument("number", self._source(synapse)),
            "synapse.source_activation": lambda: Argument(
                "number", self._before(synapse.source, "activation")
            ),
            "synapse.target": lambda: Argument(
                "number", self.board.read(Signal(receiver.id, "output"))
            ),
            "synapse.inputs": lambda: Argument(
                "const number *", f"(const number[]){{{literal}}}" if inputs else "0"
            ),
            "len(synapse.inputs)": lambda: _count(inputs),
            "synapse.memory": lambda: Argument("number *", memory),
            "len(synapse.memory)": lambda: _count(start),
            **self._timing("synapse", synapse.id, receiver),
        }
        if weight and model.learns():
            self._lines.append(self._assign(weight, model, kind.learn, offers))
        if weight and kind.deliver is Weighted.deliver:
            return Term(None, self.arithmetic.times(weight, self._source(synapse)))
        self._lines.append(self._assign(f"const number {name}", model, kind.deliver, offers))
        return Term(None, name)

    def _timing(self, state: str, id: int, neuron: Neuron) -> Offers:
        done = self.stage.level - neuron.tags.get("level", 0)
        looped = self.stage.turns > 1
        turn = str(done) if not looped else f"turn + {done}" if done else "turn"
        first = "0" if done else "net->steps == 0" + " && turn == 0" * looped

        def random() -> Argument:
            self.board.draws = True
            return Argument("chance", f"(chance){{net->seed, net->steps, {id % _STREAMS}, {turn}}}")

        return {f"{state}.first": lambda: Argument("int", first), f"{state}.random": random}

    def _source(self, synapse: Synapse) -> str:
        return self.board.read(Signal(synapse.source, "output"))

    def _transmitter(self, synapse: Synapse) -> str:
        source = self.net.neurons[synapse.source]
        if source.role != "sensor" and source.activation.regulates and _initial_memory(source):
            return self._before(source.id, "transmitter")
        return self.arithmetic.constant(1.0)

    def _before(self, id: int, quantity: Quantity) -> str:
        """A value as it was before this level."""
        place = self.board.read(Signal(id, quantity))
        if id not in self._updated:
            return place
        self._earlier[name := f"{quantity}_of_{self.plan.name(id)}"] = place
        return name

    def _total(self, terms: Sequence[Term]) -> Argument:
        self._lines += self.arithmetic.sum("const number total", terms)
        return Argument("number", "total")

    def _array(self, name: str, values: Sequence[str]) -> Argument:
        if values:
            self._lines += text.braced(f"const number {name}[] =", [f"{x}," for x in values], ";")
        return Argument("const number *", name if values else "0")

    def _assign(self, target: str, model: Any, kernel: Any, offers: Offers) -> str:
        return f"{target} = {self.functions.call(model, kernel, offers, len(target) + 8)};"

    def _scoped(self) -> list[str]:
        """A model may ignore what a synapse delivers, and a compiler would point that out."""
        code = "\n".join(self._lines)
        declared = [line.split()[2] for line in self._lines if line.startswith("const number ")]
        read = text.identifiers(code.replace("const number ", "declared_"))
        unused = [f"(void){name};" for name in declared if name.strip("[]") not in read]
        return text.braced("", self._lines + unused) if declared else self._lines


def _initial_memory(neuron: Neuron) -> list[float]:
    start = neuron.tags.get("start_activation", 0.0)
    return list(neuron.activation.initial_memory(neuron.transfer, start))


def _count(items: Sequence[object]) -> Argument:
    return Argument("int32_t", str(len(items)))
