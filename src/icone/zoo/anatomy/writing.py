"""The mask of a body plan, as the calls that a user would have written."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from icone.network import Network
from icone.zoo.anatomy.body_plan import BodyPlan, Limb, Row
from icone.zoo.anatomy.quantities import ANGLE, Quantity
from icone.zoo.anatomy.rhythm import Oscillators
from icone.zoo.anatomy.spelling import Speller, call, comment, listed, text


class Side(NamedTuple):
    """Limbs that the code holds in one list: `left`, `right` or `limbs`."""

    variable: str
    modules: list[str]
    members: list[list[Quantity]]


class Writer:
    def __init__(self, plan: BodyPlan, blank: Network, oscillators: Oscillators) -> None:
        self.plan, self.oscillators, self.net = plan, oscillators, blank.copy()
        self.speller = Speller(self.net)
        paired, single = _limbs(plan.paired), _limbs(plan.single)
        mirrored = [[plan.image(neuron) for neuron in limb.neurons] for limb in paired]
        self.sides = [
            Side(variable, [self._new_module(prefix + name) for name in _nouns(limbs)], members)
            for variable, prefix, limbs, members in [
                ("left", "left_", paired, [limb.neurons for limb in paired]),
                ("right", "right_", paired, mirrored),
                ("limbs", "", single, [limb.neurons for limb in single]),
            ]
            if limbs
        ]
        hubs = {"trunk": plan.trunk, "reversing": plan.reversing}
        self.hubs = {variable: neurons for variable, neurons in hubs.items() if neurons}
        self.hub_names = {variable: self._new_module(variable) for variable in self.hubs}
        self.kinds = [("left", plan.paired)] * bool(paired) + [("limbs", plan.single)] * bool(
            single
        )

    def code(self) -> str:
        parts = self._modules, self._interfaces, self._symmetries, self._rhythm, self._pathways
        return "\n".join(line for part in parts for line in part()).strip() + "\n"

    def _modules(self) -> Iterator[str]:
        if self.sides:
            yield from comment("A module for each limb, front to back, with neurons in one order.")
        for side in self.sides:
            yield f"{side.variable} = ["
            for name, members in zip(side.modules, side.members, strict=True):
                items = self.speller.in_order([neuron.name for neuron in members])
                yield from call(f"    net.add_module({text(name)}, ", items, "),")
            yield "]"
        for variable, neurons in self.hubs.items():
            if variable == "reversing":
                yield from comment("What changes sign in the mirror, and so can have no bias.")
            start = f"{variable} = net.add_module({text(self.hub_names[variable])}, "
            yield from call(start, self._any(neurons), ")" if self._motors(neurons) else _CLOSED)
        if self._motors(self.plan.reversing):
            yield 'kept = ["protect_value", "protect_transfer", "protect_activation"]'
            yield "net.constrain(reversing, SyncTags(dict.fromkeys(kept, True)))"
        limbs = [n for side in self.sides for members in side.members for n in members]
        if flipped := [neuron for neuron in limbs if neuron in self.plan.flipped]:
            yield from comment("These run the other way than in the first limb of their kind.")
            yield from call("net.set(", self._any(flipped), ", flip=True)")

    def _interfaces(self) -> Iterator[str]:
        limbs = [n for side in self.sides for members in side.members for n in members]
        hubs = [neuron for neurons in self.hubs.values() for neuron in neurons]
        flanks = [n for limb in _limbs(self.plan.paired) if not limb.root for n in limb.neurons]
        seen = {
            *hubs,
            *flanks,
            *map(self.plan.image, flanks),
            *(n for n in limbs if n.kind == ANGLE),
        }
        outputs = [n for n in (*limbs, *hubs) if n in seen and not self._motors([n])]
        yield from comment("Other modules can read the trunk and the joints, and drive the motors.")
        if outputs:
            yield from call("net.set(", self._any(outputs), ", output_depth=1)")
        yield from call("net.set(", self._any(self._motors([*limbs, *hubs])), ", input_depth=1)")

    def _symmetries(self) -> Iterator[str]:
        for variable, rows in self.kinds:
            for start, end in _spans(rows):
                if end - start > 1:
                    yield from self._row(variable, start, end, sum(map(len, rows)))
        if self.plan.paired:
            yield from comment("The right side mirrors the left.")
            hubs = {"trunk": "shared=trunk", "reversing": "reversing=reversing"}
            fields = ['mutual="same"', *(hubs[variable] for variable in self.hubs)]
            yield "pairs = pair_in_order(net, right, left)"
            yield f"net.constrain(right, Mirror(left, pairs=pairs, {', '.join(fields)}))"

    def _row(self, variable: str, start: int, end: int, total: int) -> Iterator[str]:
        def part(name: str, first: int, last: int) -> str:
            return f"{name}[{first or ''}:{last if last < total else ''}]"

        master = f"{variable}[{start}]"
        yield from comment("These limbs are alike, so only the first evolves.")
        yield f"for limb in {part(variable, start + 1, end)}:"
        yield f"    net.constrain(limb, Clone({master}, pairs=pair_in_order(net, limb, {master})))"
        sides = ["left", "right"] if variable == "left" else [variable]
        yield from comment("Each is wired to its neighbours and the trunk like the one ahead.")
        yield f"ahead = {' + '.join(part(side, start, end - 1) for side in sides)}"
        yield f"behind = {' + '.join(part(side, start + 1, end) for side in sides)}"
        yield "pairs = pair_in_order(net, behind, ahead)"
        shared = f", shared={listed(self._sources())}" if self._sources() else ""
        yield f"net.constrain(behind, ConnectionSymmetry(ahead, pairs=pairs{shared}))"

    def _rhythm(self) -> Iterator[str]:
        if not self.oscillators:
            return
        homes = [
            self._side(variable).modules[start]
            for variable, rows in self.kinds
            for (start, _), row in zip(_spans(rows), rows, strict=True)
            if row[0].root
        ]
        # Without limbs, as in a snake, the trunk's own joints need the rhythm.
        driven = [self.hub_names[v] for v, neurons in self.hubs.items() if self._motors(neurons)]
        first, *others = [text(f"{home}/oscillator") for home in homes or driven[-1:]]
        yield from comment("An oscillator in each limb." if homes else "An oscillator.")
        yield f'net.insert(icone.Library()["oscillator"], {first})'
        for other in others:
            yield f"net.constrain(net.add_module({other}), Clone({first}))"
        late = [
            text(f"{module}/oscillator/cosine")
            for side in self.sides
            for place, module in enumerate(side.modules)
            if (place + (side.variable == "right")) % 2 and not module.endswith("_side")
        ]
        if self.oscillators == "antiphase" and late:
            yield from comment("Neighbours start half a period apart, across and along the body.")
            yield 'net.set("*/oscillator/cosine", singular="start_output")'
            yield from call("net.set(", late, ", start_output=-0.3)")

    def _pathways(self) -> Iterator[str]:
        yield from comment("New synapses may take these pathways, and their copies, and no others.")
        driven = [variable for variable, neurons in self.hubs.items() if self._motors(neurons)]
        for variable, rows in self.kinds:
            total = sum(bool(limb.root) for limb in _limbs(rows))
            own = variable if total == len(_limbs(rows)) else f"{variable}[:{total}]"
            if total > 1:
                yield f"for one, other in pairwise({own}):"
                yield from ("    net.allow(one, other)", "    net.allow(other, one)")
            paired = variable == "left"
            targets = [*["limb"] * bool(self.oscillators), *["image"] * paired, *driven]
            if targets:
                yield (
                    "for limb, image in zip(left, right, strict=True):"
                    if paired
                    else "for limb in limbs:"
                )
                yield from (f"    net.allow(limb, {target})" for target in targets)
        everywhere = " + ".join(side.variable for side in self.sides)
        yield from (f"net.allow({hub}, {everywhere})" for hub in self._sources() if everywhere)
        if not self.sides:
            yield from (f"net.allow({hub}, {hub})" for hub in driven)

    def _sources(self) -> list[str]:
        """The modules that all limbs may read."""
        has_flanks = any(not limb.root for limb in _limbs(self.plan.paired))
        return [*self.hubs, *["left[-1]", "right[-1]"] * has_flanks]

    def _side(self, variable: str) -> Side:
        return next(side for side in self.sides if side.variable == variable)

    def _motors(self, neurons: Sequence[Quantity]) -> list[Quantity]:
        return [neuron for neuron in neurons if self.net.neuron(neuron.name).role == "motor"]

    def _any(self, neurons: Sequence[Quantity]) -> list[str]:
        return self.speller.any_order(neuron.name for neuron in neurons)

    def _new_module(self, name: str) -> str:
        """A name that no neuron has. The module is made, so that no pattern will match it."""
        while self.net.find(name):
            name = f"_{name}"
        self.net.add_module(name)
        return name


_CLOSED = ", max_neurons=0)"


def _limbs(rows: list[Row]) -> list[Limb]:
    return [limb for row in rows for limb in row]


def _spans(rows: list[Row]) -> Iterator[tuple[int, int]]:
    start = 0
    for row in rows:
        yield start, (start := start + len(row))


def _nouns(limbs: list[Limb]) -> list[str]:
    numbers = {"leg": count(), "limb": count()}
    nouns = ["side" if not limb.root else "leg" if limb.is_leg else "limb" for limb in limbs]
    return [f"{noun}{next(numbers[noun])}" if nouns.count(noun) > 1 else noun for noun in nouns]
