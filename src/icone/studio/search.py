"""Finding elements by name, tag, weight or constraint. All terms of a query must hold."""

import operator
import re
from collections.abc import Callable, Iterable

from icone.errors import IconeError, unknown
from icone.formats.svg.status import class_name
from icone.network import Network
from icone.network.freedom import freedom
from icone.network.inheritance import effective_tags
from icone.network.naming import ARROW, KINDS

_COMPARISON = re.compile(r"(weight|bias|\|weight\||\|bias\|)(<=|>=|<|>|=)(.*)")
_RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}
_ROLES = "sensor", "motor", "hidden"


def search(net: Network, query: str) -> list[int]:
    terms = re.sub(r"\s*(->|<=|>=|<|>|=)\s*", r"\1", query).split()
    found = [set(_matches(net, term, alone=len(terms) == 1)) for term in terms]
    return sorted(set.intersection(*found)) if found else []


def _matches(net: Network, term: str, *, alone: bool) -> Iterable[int]:
    if comparison := _COMPARISON.fullmatch(term):
        return _by_value(net, *comparison.groups())
    prefix, colon, rest = term.partition(":")
    if colon and prefix in _FILTERS:
        return _FILTERS[prefix](net, rest)
    if "*" in term or "?" in term:
        return net.find(re.sub(r"\*+", "*", term))
    # A neuron's name is part of its synapses' names, which would swamp it.
    skipped = net.synapses if alone and ARROW not in term else {}
    ids = (element.id for element in net.elements() if element.id not in skipped)
    return (id for id in ids if term.casefold() in net.label(id).casefold())


def _by_value(net: Network, what: str, relation: str, written: str) -> Iterable[int]:
    try:
        limit = float(written)
    except ValueError:
        raise IconeError(f"give a number, as in {what}{relation}0.5") from None
    for id in net.synapses if "weight" in what else net.neurons:
        value = net.value(id)
        if value is not None and _RELATIONS[relation](abs(value) if "|" in what else value, limit):
            yield id


def _by_tag(net: Network, wanted: str) -> Iterable[int]:
    name, _, value = wanted.casefold().partition("=")
    for element in net.elements():
        tags = {**effective_tags(net, element.id), **element.tags}
        if any(name in tag.casefold() and value in str(tags[tag]).casefold() for tag in tags):
            yield element.id


def _by_constraint(net: Network, wanted: str) -> Iterable[int]:
    """The constraints of this class or name, and what they are on."""
    for id, (_, owner, constraint, name, _) in net.constraints.items():
        if wanted.casefold() in f"{class_name(constraint)} {name}".casefold():
            yield from (id, owner)


def _by_state(net: Network, state: str) -> Iterable[int]:
    if state in KINDS:
        return net.table(KINDS[state])
    if state in _ROLES:
        return [id for id, neuron in net.neurons.items() if neuron.role == state]
    if state not in ("free", "dependent"):
        raise unknown("kind", state, ["free", "dependent", *_ROLES, *KINDS])
    valued = [id for id in (*net.neurons, *net.synapses) if net.value(id) is not None]
    return [id for id in valued if freedom(net).is_free(id) == (state == "free")]


_FILTERS: dict[str, Callable[[Network, str], Iterable[int]]] = {
    "tag": _by_tag,
    "constraint": _by_constraint,
    "is": _by_state,
}
