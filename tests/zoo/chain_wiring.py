"""A chain's network as plain data, for checks that owe nothing to the resolver."""

import re
from collections import Counter

MOTORS = {"target", "torque"}


def places(net):
    """Neuron → (plate or None, name within it). An evolved one is named by its rank in its part."""
    found, ranks = {}, Counter()
    for id, neuron in sorted(net.neurons.items()):
        name = neuron.name
        if evolved := re.fullmatch(r"(.*)n\d\d+'*", name):
            ranks[evolved[1]] += 1
            name = f"{evolved[1]}new{ranks[evolved[1]]}"
        plate = re.match(r"plate(\d+)/(.*)", name)
        found[id] = (int(plate[1]), plate[2]) if plate else (None, name)
    return found


def wiring(net):
    """(plate, name) at both ends → weight, for each synapse between two neurons."""
    ends = places(net)
    plain = (s for s in net.synapses.values() if s.target in ends)
    return {(ends[s.source], ends[s.target]): s.weight for s in plain}


def reached(synapses, *starts):
    """All that a path leads to from these neurons."""
    onward = {}
    for source, target in synapses:
        onward.setdefault(source, set()).add(target)
    found, queue = set(), list(starts)
    for here in queue:
        fresh = onward.get(here, set()) - found
        found |= fresh
        queue += fresh
    return found


def links(net):
    """The synapses from one plate to another."""
    return [(a, b) for a, b in wiring(net) if None not in (a[0], b[0]) and a[0] != b[0]]


def sensors_read(net):
    names = {neuron.name for neuron in net.neurons.values() if neuron.role == "sensor"}
    return {name for (plate, name), _ in wiring(net) if f"plate{plate}/{name}" in names}


def repeats(net, period):
    """Whether turning the ring by so many plates leaves all its weights and biases as they are."""
    ends = places(net)
    count = 1 + max(plate for plate, _ in ends.values() if plate is not None)
    values = wiring(net) | {(ends[id],): neuron.bias for id, neuron in net.neurons.items()}
    values = {key: v for key, v in values.items() if all(plate is not None for plate, _ in key)}
    turned = {tuple(((p + period) % count, n) for p, n in key): v for key, v in values.items()}
    return turned == values
