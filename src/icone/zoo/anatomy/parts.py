"""The modules of a derived mask, and the variables by which its code knows them."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from icone.network import Network
from icone.zoo.anatomy.body_plan import BodyPlan, Limb, Row
from icone.zoo.anatomy.quantities import Quantity
from icone.zoo.anatomy.spelling import Speller


class Part(NamedTuple):
    name: str
    neurons: list[Quantity]
    motors: list[Quantity]


class Parts:
    def __init__(self, plan: BodyPlan, blank: Network) -> None:
        self.plan, self._net = plan, blank.copy()
        self.speller = Speller(self._net)
        self.sides: dict[str, list[Part]] = {}
        """The lists of limbs: `left`, `right`, and `limbs` for those without a mirror image."""
        self.rows: dict[str, list[range]] = {}
        """For `left` and `limbs`, the places of limbs that are alike."""
        if plan.paired:
            self._add_side("left", "left_", plan.paired)
            self.sides["right"] = [
                self._part(f"right_{noun}", list(map(plan.image, limb.neurons)))
                for noun, limb in _named(plan.paired)
            ]
        if plan.single:
            self._add_side("limbs", "", plan.single)
        hubs = {"trunk": plan.trunk, "reversing": plan.reversing}
        self.hubs = {name: self._part(name, neurons) for name, neurons in hubs.items() if neurons}
        self.limbs = [limb for side in self.sides.values() for limb in side]
        self.has_flanks = any(not row[0].root for row in plan.paired)
        """Whether `left` and `right` end in the trunk's own neurons that lie to one side."""

    @property
    def central(self) -> list[str]:
        """As source, the modules that all limbs may read."""
        return [*self.hubs, *["left[-1]", "right[-1]"] * self.has_flanks]

    def patterns(self, neurons: Iterable[Quantity]) -> list[str]:
        return self.speller.any_order(neuron.name for neuron in neurons)

    def _add_side(self, variable: str, prefix: str, rows: list[Row]) -> None:
        self.sides[variable] = [
            self._part(prefix + noun, limb.neurons) for noun, limb in _named(rows)
        ]
        self.rows[variable], start = [], 0
        for row in rows:
            self.rows[variable].append(range(start, start := start + len(row)))

    def _part(self, name: str, neurons: list[Quantity]) -> Part:
        while self._net.find(name):
            name = f"_{name}"
        self._net.add_module(name)  # so that the speller chooses no pattern that matches it
        motors = [neuron for neuron in neurons if self._net.neuron(neuron.name).role == "motor"]
        return Part(name, neurons, motors)


def _named(rows: list[Row]) -> list[tuple[str, Limb]]:
    limbs = [limb for row in rows for limb in row]
    nouns = ["side" if not limb.root else "leg" if limb.is_leg else "limb" for limb in limbs]
    numbers = {noun: count() for noun in nouns}
    names = [f"{noun}{next(numbers[noun])}" if nouns.count(noun) > 1 else noun for noun in nouns]
    return list(zip(names, limbs, strict=True))
