"""Testing a mask before it is used (thesis 5.1.1.6): what can evolve under it, and what fails."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from icone.errors import IconeError
from icone.network import MaskConflict, Network, may_connect, may_remove
from icone.network.copying import copy_synapses
from icone.network.freedom import freedom
from icone.network.inheritance import effective_tags
from icone.network.limits import MAX_SYNAPSES
from icone.network.permission import likely_sources
from icone.network.resolver import repair
from icone.network.visibility import visibility
from icone.variation.add_neuron import open_places
from icone.variation.add_synapse import open_slots
from icone.variation.chain import Variation
from icone.variation.slot_count import count_open_slots

COUNTED_FROM = 20_000
"""Slots. Up to here the maximal network is built, which also brings its conflicts to light."""
_GROWING = {"add_neuron": (1, 0.5), "add_synapse": (8, 0.8), "add_bias": (2, 0.5)}
_SHRINKING = {"remove_neuron": (2, 0.5), "remove_synapse": (8, 0.8), "remove_bias": (2, 0.5)}


class TooManySlots(IconeError):
    pass


class SearchSpace(NamedTuple):
    neurons: int
    synapses: int
    modules: int
    free_biases: int
    free_weights: int


class StressReport(NamedTuple):
    attempts: int
    """How often the variation chain ran."""
    offspring: int
    """How many were asked for."""
    lost: int
    """How many of those were given up."""
    rejections: dict[str, int]
    """Constraint or operator → the attempts that it refused, the most frequent first."""
    reasons: dict[str, str]
    """One example for each."""
    largest: SearchSpace
    smallest: SearchSpace


def search_space(net: Network) -> SearchSpace:
    """The size of the network as it is, and how many of its weights and biases are free."""
    net = _repaired(net)
    free = freedom(net)
    biases = sum(net.neurons[id].bias is not None for id in free.biases)
    sizes = len(net.neurons), len(net.synapses), len(net.modules)
    return SearchSpace(*sizes, biases, len(free.weights))


def unmasked_maximum(net: Network) -> SearchSpace:
    """What the same neurons would allow without modules, tags and constraints."""
    wired = [neuron for neuron in net.neurons.values() if "body" not in neuron.tags]
    receivers = sum(neuron.role != "sensor" for neuron in wired)
    synapses, body = len(wired) * receivers, len(net.neurons) - len(wired)
    return SearchSpace(len(net.neurons), synapses, 0, receivers + body, synapses)


def maximal_network(net: Network, extra_neurons: int = 0) -> Network:
    """A copy with every synapse and bias that mutation could add.

    Each open module first gets `extra_neurons`. Where synapses exclude each other, as under
    `FeedForward`, those into earlier neurons win. Passive constraints may be left unmet.
    """
    net = _with_more_neurons(net, extra_neurons)
    if _has_too_many_slots(net):
        raise TooManySlots(f"the mask leaves room for more than {MAX_SYNAPSES:,} synapses")
    for slot, _ in open_slots(net):
        net.new_synapse(*slot, 1.0)
        copy_synapses(net, [slot])
    return _with_all_biases(_repaired_if_possible(net))


def maximal_space(net: Network) -> SearchSpace | None:
    """The search space of the maximal network. None if that is too large to be counted."""
    net = _repaired(net)
    if _visible_slots(net) > COUNTED_FROM and (added := count_open_slots(net)):
        now = search_space(_with_all_biases(net))
        synapses, free = now.synapses + added[0], now.free_weights + added[1]
        return now._replace(synapses=synapses, free_weights=free)
    with suppress(TooManySlots):
        return search_space(maximal_network(net))
    return None


def _visible_slots(net: Network) -> int:
    return max(visibility(net).slots_up_to, default=0)


def _has_too_many_slots(net: Network) -> bool:
    if _visible_slots(net) <= MAX_SYNAPSES:
        return False
    counts = accumulate(len(likely_sources(net, target)) for target in net.neurons)
    return any(count > MAX_SYNAPSES for count in counts)


def _with_all_biases(net: Network) -> Network:
    free = freedom(net)
    for id in free.biases:
        if net.neurons[id].bias is None and id not in free.leads:
            net.set_value(id, 0.0)
    return _repaired_if_possible(net)


def unreachable_motors(net: Network) -> list[int]:
    """The motors that no sensor and no bias can ever reach."""
    net = _with_more_neurons(net, 1)
    driven = {id for id, n in net.neurons.items() if n.role == "sensor" or n.bias is not None}
    driven.update(freedom(net).biases)
    doubtful = [id for id, n in net.neurons.items() if n.role == "motor" and id not in driven]
    # A constraint may refuse a synapse only because of others, which mutation can remove.
    bare = net.copy()
    for id in [id for id in net.synapses if may_remove(net, id)] if doubtful else ():
        if id in bare.synapses:
            bare.delete(id)
    bare = _repaired_if_possible(bare)

    def sources(end: int) -> Iterator[int]:
        yield from (s for s, id in net.incoming(end).items() if _can_work(net, id))
        possible = likely_sources(bare, end)
        yield from (s for s in possible if not isinstance(may_connect(bare, s, end), str))

    def is_reached(motor: int) -> bool:
        queue, seen = [motor], {motor}
        for source in chain.from_iterable(map(sources, queue)):
            if source in driven:
                driven.add(motor)
                return True
            queue += [source] * (source not in seen)
            seen.add(source)
        return False

    return [motor for motor in doubtful if not is_reached(motor)]


def stress(net: Network, variation: Variation, seed: int = 0, offspring: int = 24) -> StressReport:
    """Grow one lineage under heavy mutation, shrink it again, and count what the mask refuses."""
    random, net = np.random.default_rng(seed), _repaired(net)
    rejections: Counter[str] = Counter()
    reasons: dict[str, str] = {}
    sizes, attempts, lost = [], offspring, 0
    for rates, count in (_GROWING, offspring - offspring // 2), (_SHRINKING, offspring // 2):
        heavy = _heavy(variation, rates)
        for _ in range(count):
            child, _, refusals = heavy.vary(net, random)
            attempts += len(refusals) - (child is None)
            lost += child is None
            for by, reason in refusals:
                rejections.update(by)
                reasons = dict.fromkeys(by, reason) | reasons
            net = child or net
        sizes.append(search_space(net))
    return StressReport(attempts, offspring, lost, dict(rejections.most_common()), reasons, *sizes)


def _heavy(variation: Variation, rates: dict[str, tuple[int, float]]) -> Variation:
    operators = {
        name: getattr(variation, name).but(tries=tries, probability=probability)
        for name, (tries, probability) in rates.items()
    }
    for name in "change_bias", "change_weight":
        operators[name] = getattr(variation, name).but(probability=0.5, deviation=1.0)
    return variation.but(**operators)


def _can_work(net: Network, synapse: int) -> bool:
    tags = effective_tags(net, synapse)
    return net.synapses[synapse].enabled and ("hidden" not in tags or "switchable" in tags)


def _with_more_neurons(net: Network, count: int) -> Network:
    net = _repaired(net)
    for _ in range(count):
        grown = net.copy()
        for place in open_places(net, "neurons"):
            grown.new_neuron(module=place)
        with suppress(MaskConflict):
            net = _repaired(grown)
    return net


def _repaired(net: Network) -> Network:
    net = net.copy()
    if net.edits:
        repair(net)
    return net


def _repaired_if_possible(net: Network) -> Network:
    with suppress(MaskConflict):
        return _repaired(net)
    return net
