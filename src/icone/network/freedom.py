"""The one answer to what is free, and to what determines the rest."""

from collections.abc import Iterable
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import filterfalse
from typing import NamedTuple

from icone.errors import listing
from icone.network.conflict import conflict
from icone.network.declarations import declarations
from icone.network.elements import Tags
from icone.network.genome import Genome
from icone.network.inheritance import (
    effective_tags,
    merged_tags,
    tags_given_to_synapses,
    tags_in_use,
)
from icone.network.rules import Correction, Formula, Lead, Rules
from icone.network.tag_table import Percent

_ON_VALUES = {"protect_value", "protect_bias_existence", "range", "min", "max", "synapse_class"}
_ON_VALUES |= {"change_probability", "change_deviation", "init_weight_range", "init_bias_range"}


class Interval(NamedTuple):
    low: float
    high: float
    correction: Correction
    causes: tuple[int, ...]


class Freedom:
    """The classes of weights and biases of a resolved structure, keyed by their free members."""

    def __init__(self, net: Genome) -> None:
        rules, self.classes = declarations(net)
        self.retied = [tie.copy for tie in rules.ties]
        """Values whose class can change when synapses elsewhere come or go."""
        self.formulas: dict[int, Formula] = {}
        self.held = rules.held
        """Element → the constraint that keeps it in existence."""
        self.fixed = {self.classes.root(id)[0]: cause for id, cause in rules.fixed.items()}
        """Values that never mutate → the constraint or tagged element that says so."""
        self.tags: dict[int, Tags] = {}
        """Of each class that has any, the merged tags that bear on its value."""
        self._read_tags(net, rules)
        self.intervals = self._intersect(net, rules)
        self.formulas = self._one_formula_each(net, rules)
        self.leads: dict[int, Lead] = {}
        self.overruled: list[Lead] = []
        """Offsets on values that something else moves. They can only be checked."""
        for lead in rules.leads:
            copy, master = self.classes.root(lead.copy)[0], self.classes.root(lead.master)[0]
            if copy == master or copy in self.formulas or copy in self.leads:
                self.overruled.append(lead)
            else:
                self.leads[copy] = lead
        self.order = self._order(net)
        """Computed and led values, each after those it depends on."""
        self._synapses = list(net.synapses)
        self._neurons = net.derived_from_frame(_receivers)

    def is_free(self, id: int) -> bool:
        """Whether a weight or bias is a parameter of the search."""
        return not (id in self.classes.source or id in self.formulas or id in self.fixed)

    @cached_property
    def weights(self) -> list[int]:
        """The synapses whose weights are free."""
        return self._free_among(self._synapses)

    @cached_property
    def biases(self) -> list[int]:
        """The neurons whose biases are free, whether or not they have one yet."""
        return self._free_among(self._neurons)

    def causes(self, id: int) -> list[int]:
        """The constraints, or tagged elements, that determine a value."""
        free = self.classes.root(id)[0]
        formula = self.formulas.get(free)
        found = [self.classes.cause.get(id), formula.cause if formula else self.fixed.get(free)]
        return [cause for cause in found if cause is not None]

    def inputs(self, free: int) -> list[int]:
        """The free members of the values that a computed or led one depends on."""
        ids = self.formulas[free].inputs if free in self.formulas else [self.leads[free].master]
        return [self.classes.root(id)[0] for id in ids]

    def _free_among(self, ids: list[int]) -> list[int]:
        return list(filter(self.is_free, filterfalse(self.classes.source.__contains__, ids)))

    def _read_tags(self, net: Genome, rules: Rules) -> None:
        tagged: dict[int, list[Tags]] = {}
        for id, tags in net.derived_from_frame(_tagged_neurons) + _tagged_synapses(net):
            free, sign = self.classes.root(id)
            found = tagged.setdefault(free, [])
            found.insert(0 if id == free else len(found), tags if sign > 0 else _negated(tags))
            if "protect_value" in tags:
                self.fixed.setdefault(free, id)
            if "range" in tags:
                rules.cause = id
                rules.limit(id, *tags["range"])
        self.tags = {free: merged_tags(found) for free, found in tagged.items()}

    def _intersect(self, net: Genome, rules: Rules) -> dict[int, Interval]:
        intervals: dict[int, Interval] = {}
        for cause, id, low, high, correction in rules.limits:
            free, sign = self.classes.root(id)
            low, high = (low, high) if sign > 0 else (-high, -low)
            causes: tuple[int, ...] = (cause,)
            if known := intervals.get(free):
                low, high = max(low, known.low), min(high, known.high)
                causes = known.causes + causes * (cause not in known.causes)
            if low > high:
                reason = f"no value of {net.label(id)} lies in all of their ranges"
                reason += f": {net.label(free)} would be at least {low:g} and at most {high:g}"
                raise conflict(net, [*causes, *self.causes(id)], reason, id, free)
            intervals[free] = Interval(low, high, correction, causes)
        return intervals

    def _one_formula_each(self, net: Genome, rules: Rules) -> dict[int, Formula]:
        def meaning(formula: Formula) -> object:
            inputs = [self.classes.root(id) for id in formula.inputs]
            return formula.identity, self.classes.root(formula.target), inputs

        formulas: dict[int, Formula] = {}
        for formula in rules.formulas:
            first = formulas.setdefault(self.classes.root(formula.target)[0], formula)
            if first is not formula and meaning(first) != meaning(formula):
                targets = dict.fromkeys([first.target, formula.target])
                causes = [first.cause, formula.cause, *(c for t in targets for c in self.causes(t))]
                names = " = ".join(map(net.label, targets))
                raise conflict(net, causes, f"two equations compete for {names}", *targets)
        return formulas

    def _order(self, net: Genome) -> list[int]:
        needs = {free: self.inputs(free) for free in (*self.formulas, *self.leads)}
        if not needs:
            return []
        try:
            return [free for free in TopologicalSorter(needs).static_order() if free in needs]
        except CycleError as error:
            circle = error.args[1][:-1]
            causes = [(self.formulas.get(free) or self.leads[free]).cause for free in circle]
            reason = f"the value of {listing(map(net.label, circle))} depends on itself"
            raise conflict(net, causes, reason, *circle) from None


def freedom(net: Genome) -> Freedom:
    return net.derived(Freedom)


def _receivers(net: Genome) -> list[int]:
    return [id for id, neuron in net.neurons.items() if neuron.role != "sensor"]


def _value_tags(net: Genome, ids: Iterable[int]) -> list[tuple[int, Tags]]:
    found = ((id, effective_tags(net, id)) for id in ids)
    return [(id, tags) for id, tags in found if not _ON_VALUES.isdisjoint(tags)]


def _tagged_neurons(net: Genome) -> list[tuple[int, Tags]]:
    return _value_tags(net, net.neurons) if not _ON_VALUES.isdisjoint(tags_in_use(net)) else []


def _tagged_synapses(net: Genome) -> list[tuple[int, Tags]]:
    if not _ON_VALUES.isdisjoint(tags_given_to_synapses(net)):
        return _value_tags(net, net.synapses)
    # Nearly all have this one tag, or none.
    return _value_tags(
        net, [id for id, s in net.synapses.items() if len(s[-1]) > ("born" in s[-1])]
    )


def _negated(tags: Tags) -> Tags:
    """What the bounds on a value mean for its negative."""
    turned = {name: tags[name] for name in tags if name not in ("min", "max")}
    for name, other in ("min", "max"), ("max", "min"):
        if name in tags:
            turned[other] = tags[name] if isinstance(tags[name], Percent) else -tags[name]
    for name in tags.keys() & {"init_weight_range", "init_bias_range"}:
        turned[name] = -tags[name][1], -tags[name][0]
    return turned
