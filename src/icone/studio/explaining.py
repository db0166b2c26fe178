"""Saying what determines an element, and what it determines."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from icone.errors import IconeError
from icone.network import Network
from icone.network.families import families
from icone.network.freedom import Freedom, freedom


class Fact(NamedTuple):
    text: str
    elements: Sequence[int] = ()
    """They continue the text."""


def facts(net: Network, id: int) -> Iterator[Fact]:
    if attached := net.constraints.get(id):
        yield Fact(type(attached.constraint).summary())
        yield Fact("On", [attached.owner])
        return
    if id in net.synapses:
        yield Fact("Joins", net.synapses[id][1:3])
    if id in net.synapses or id in net.neurons:
        with suppress(IconeError):
            yield from _about_value(net, freedom(net), id)
    master, *copies = families(net).kin_of(net, id)
    if master == id and copies:
        yield Fact("Its copies:", copies)
    elif master != id and id not in net.synapses:
        yield Fact("A copy of", [master])
    if groups := net.index.groups.get(id):
        yield Fact("In the groups", groups)
    around = [id, *net.holders(id)] if id not in net.synapses else []
    if rules := [rule for rule, attached in net.constraints.items() if attached.owner in around]:
        yield Fact("Under", rules)


def _about_value(net: Network, known: Freedom, id: int) -> Iterator[Fact]:
    value = "weight" if id in net.synapses else "bias"
    free, sign = known.classes.root(id)
    if free != id:
        yield Fact(f"The {value} equals {'minus ' * (sign < 0)}that of", [free])
    if free in known.formulas:
        inputs = known.inputs(free)
        yield Fact(f"The {value} is computed{' from' * bool(inputs)}", inputs)
    elif free in known.fixed:
        yield Fact(f"The {value} never mutates")
    elif free in known.leads:
        yield Fact(f"The {value} is free, but moves with that of", [known.leads[free].master])
    elif free == id and (id in net.synapses or net.neurons[id].role != "sensor"):
        yield Fact(f"The {value} is free to evolve")
    if causes := known.causes(id):
        yield Fact("Determined by", list(dict.fromkeys(causes)))
    if bounds := known.intervals.get(free):
        low, high = sorted([sign * bounds.low, sign * bounds.high])
        yield Fact(f"Kept from {low:g} to {high:g} by", bounds.causes)
