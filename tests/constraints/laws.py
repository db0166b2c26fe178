"""What each constraint means, judged from a network's tables alone.

Nothing here uses the resolver, the index, families or freedom.
"""

import math
from collections import Counter
from collections.abc import Callable
from itertools import pairwise, product
from typing import Any

import numpy as np

from icone import constraints as c
from icone.network import Network

SIGN = {"opposite": -1, "opposite_offset": -1}


class View:
    def __init__(self, net: Network) -> None:
        self.net = net
        self.parent = {id: m.id for m in net.modules.values() for id in m.neurons + m.modules}
        self.at = {(s.source, s.target): s for s in net.synapses.values()}
        self.plain = {slot: s for slot, s in self.at.items() if s.target in net.neurons}

    def members(self, holder: int, nested: bool = True) -> list[int]:
        found = self.net.modules.get(holder) or self.net.groups[holder]
        if getattr(found, "everything", False):
            return list(self.net.neurons)
        return [*found.neurons, *(n for m in found.modules if nested for n in self.members(m))]

    def end(self, target: int) -> int:
        return target if target in self.net.neurons else self.end(self.net.synapses[target].target)

    def rooms(self, id: int) -> list[int]:
        return [self.parent[id], *self.rooms(self.parent[id])] if id in self.parent else [0]

    def sees(self, source: int, target: int) -> bool:
        start, end = self.net.neurons[source], self.net.neurons[target]
        sends = set(self.rooms(source)[: start.output_depth + 1])
        return end.role != "sensor" and bool(sends & {*self.rooms(target)[: end.input_depth + 1]})

    def among(self, neurons: Any) -> set[tuple[int, int]]:
        return {(s, t) for s, t in self.plain if s in neurons and t in neurons}

    def selected(self, owner: int, rule: Any) -> list[Any]:
        inside = set(self.members(owner, rule.nested))
        far = set(self.members(rule.partners) if rule.partners else self.net.neurons) - inside
        ways = {"internal": (inside, inside), "incoming": (far, inside), "outgoing": (inside, far)}
        return [
            s
            for s in self.at.values()
            if any(
                s.source in ways[d][0] and self.end(s.target) in ways[d][1] for d in rule.directions
            )
        ]


def alike(copy: float | None, master: float | None, likeness: str, rule: Any) -> bool:
    if likeness == "structure":
        return True
    if copy is None or master is None:
        return copy is master
    if likeness == "any_sign":
        return abs(copy) == abs(master)
    reach = 0.0
    if likeness.endswith("offset"):
        limits = rule.max_offset, rule.max_offset_share
        reach = (limits[0] or 0) + (limits[1] or 0) * abs(master) + 1e-9
        reach = math.inf if limits == (None, None) else reach
    return abs(copy - SIGN.get(likeness, 1) * master) <= reach


def same_synapse(view: View, copy: Any, master: Any, likeness: str, rule: Any) -> None:
    assert (copy in view.at) == (master in view.at), view.net.slot_label(*copy)
    if copy in view.at:
        first, second = view.at[copy], view.at[master]
        assert alike(first.weight, second.weight, likeness, rule), view.net.slot_label(*copy)
        assert likeness == "structure" or first.model == second.model


def paired_synapses(view: View, owner: int, rule: Any) -> None:
    pairs = {copy: master for copy, master in rule.pairs if copy in view.net.neurons}
    outside = view.net.neurons.keys() - pairs.keys() - set(pairs.values())
    for (a, its_a), (b, its_b) in product(pairs.items(), repeat=2):
        same_synapse(view, (a, b), (its_a, its_b), rule.weights, rule)
        if (a, b) in view.at:
            carriers = view.at[a, b].id, view.at[its_a, its_b].id
            for source, its in pairs.items():
                same_synapse(view, (source, carriers[0]), (its, carriers[1]), rule.weights, rule)
        if rule.mutual and its_a not in pairs:
            same_synapse(view, (its_a, b), (a, its_b), rule.mutual, rule)
    for (copy, master), other in product(pairs.items(), outside):
        if rule.incoming:
            same_synapse(view, (other, copy), (other, master), rule.incoming, rule)
        if rule.outgoing:
            same_synapse(view, (copy, other), (master, other), rule.outgoing, rule)


def clone(view: View, owner: int, rule: c.Clone) -> None:
    neurons = view.net.neurons
    pairs = {copy: master for copy, master in rule.pairs if copy in neurons}
    assert sorted(pairs) == sorted(view.members(owner))
    assert sorted(pairs.values()) == sorted(view.members(rule.master))
    loose = {"structure": "structure", "offset": "offset", "opposite_offset": "offset"}
    for copy, master in ((neurons[a], neurons[b]) for a, b in pairs.items()):
        assert copy.role == master.role
        if rule.sensors or copy.role != "sensor":
            assert alike(
                copy.bias, master.bias, rule.biases or loose.get(rule.weights, "same"), rule
            )
            assert rule.weights == "structure" or copy[4:6] == master[4:6]
        if rule.tags == "functional":
            assert copy[6:8] == master[6:8]
            assert copy.tags.get("hidden") == master.tags.get("hidden")
        if view.parent.get(master.id) in dict(rule.pairs).values():
            assert dict(rule.pairs)[view.parent[copy.id]] == view.parent[master.id]
    paired_synapses(view, owner, rule)


def ring(view: View, owner: int, rule: c.RingSymmetry) -> None:
    modules = view.net.groups[owner].modules
    size, first = len(modules), dict(rule.pairs)
    place = {n: (at, first.get(n, n)) for at, m in enumerate(modules) for n in view.members(m)}
    neuron_at = {where: n for n, where in place.items()}
    for source, target in view.among(place):
        (start, a), (end, b) = place[source], place[target]
        if start == end:
            continue
        steps = {"forward": end - start, "backward": start - end}
        allowed = [n for way, n in steps.items() if rule.direction in (way, "both")]
        distance = min(n % size if rule.closed else n if n > 0 else math.inf for n in allowed)
        assert rule.min_reach <= distance <= (size if rule.reach is None else rule.reach)
        shifts = range(-size, size, rule.period)
        inside = [n for n in shifts if 0 <= start + n < size and 0 <= end + n < size]
        slots = {
            (end + n) % size: (neuron_at[(start + n) % size, a], neuron_at[(end + n) % size, b])
            for n in (shifts if rule.closed else inside)
        }
        for slot in slots.values():
            same_synapse(view, slot, slots[min(slots)], rule.weights, rule)


def shortest_path(costs: Any) -> Any:
    costs = np.where(costs > 0, costs, np.inf)
    for via in range(len(costs)):
        costs = np.minimum(costs, costs[:, [via]] + costs[[via]])
    return costs


def enforce_path(view: View, owner: int, rule: c.EnforcePath) -> None:
    net, row = view.net, {id: at for at, id in enumerate(view.net.neurons)}
    hidden = {
        n for n in row if any(r and "hidden" in net.element(r).tags for r in (n, *view.rooms(n)))
    }
    lengths, borders = np.zeros((2, len(row), len(row)))
    for s in net.synapses.values():
        ends = s.source, view.end(s.target)
        if s.enabled and "hidden" not in s.tags and hidden.isdisjoint(ends):
            lengths[row[ends[0]], row[ends[1]]] = 1
            crosses = view.parent.get(ends[0]) != view.parent.get(ends[1])
            borders[row[ends[0]], row[ends[1]]] = crosses + 1e-6
    length, crossings = shortest_path(lengths), np.floor(shortest_path(borders))

    def fits(source: int, target: int) -> bool:
        at, most = (row[source], row[target]), rule.max_crossings
        return bool(
            rule.min_length <= length[at] <= (rule.max_length or len(row))
            and rule.min_crossings <= crossings[at] <= (math.inf if most is None else most)
        )

    sources, targets = view.members(owner), view.members(rule.targets)
    table = np.array([[fits(s, t) for t in targets] for s in sources])
    met = {
        "each_source": table.any(1).all(),
        "each_target": table.any(0).all(),
        "each_pair": table.all(),
        "any": table.any(),
        "none": True,
    }
    assert all(fits(*pair) for pair in rule.pairs) if rule.pairs else met[rule.require]
    for source, target in product(sources, targets) if rule.every_path else ():
        assert fits(source, target) or length[row[source], row[target]] == math.inf


def equations(view: View, owner: int, rule: c.Equations) -> None:
    net, inside = view.net, set(view.members(owner, rule.submodules != "none"))
    for other in net.constraints.values() if rule.submodules == "without_equations" else ():
        if isinstance(other.constraint, c.Equations) and owner in view.rooms(other.owner):
            inside -= set(view.members(other.owner))
    within = any if rule.border else all
    elements = [net.neurons[id] for id in inside]
    elements += [s for s in view.at.values() if within(e in inside for e in s[1:3])]
    values = {e.tags["variable"]: e[3] or 0.0 for e in elements if "variable" in e.tags}
    for element in (e for e in elements if "equation" in e.tags):
        expected = eval(element.tags["equation"], vars(math) | values)
        assert math.isclose(element[3], expected, abs_tol=1e-12)


def pattern(slots: Callable[[Any, list[int]], Any]) -> Callable[[View, int, Any], None]:
    def law(view: View, owner: int, rule: Any) -> None:
        neurons = view.net.neurons

        def stage(id: int) -> int:
            robot = {"sensor": -2, "motor": 2}.get(neurons[id].role)
            return robot or bool(neurons[id].output_depth) - bool(neurons[id].input_depth)

        row = sorted(view.members(owner, rule.nested), key=stage)
        assert view.among(row) == {s for s in slots(rule, row) if neurons[s[1]].role != "sensor"}

    return law


def layered(rule: c.Layers, row: list[int]) -> list[tuple[int, int]]:
    sizes = [*rule.sizes, *[rule.sizes[-1]] * len(row)]
    layer = dict(zip(row, (at for at, size in enumerate(sizes) for _ in range(size)), strict=False))
    return [(a, b) for a, b in product(row, row) if layer[b] == layer[a] + 1]


def feed_forward(view: View, owner: int, rule: c.FeedForward) -> None:
    inside = set(view.members(owner, rule.nested))
    slots = {(s, view.end(t)) for s, t in view.at if {s, view.end(t)} <= inside}
    while slots:
        fed = {target for _, target in slots}
        assert any(source not in fed for source, _ in slots)
        slots = {slot for slot in slots if slot[0] in fed}


def connect_groups(view: View, owner: int, rule: c.ConnectGroups) -> None:
    sides = view.members(owner), view.members(rule.target)
    for (sources, targets), is_open in (sides, True), (sides[::-1], rule.bidirectional):
        present = {(s, t) for s, t in view.plain if s in sources and t in targets}
        possible = {slot for slot in product(sources, targets) if view.sees(*slot)}
        if not is_open:
            assert not present
        elif rule.pattern == "full":
            assert present == possible
        elif rule.pattern != "any":
            assert len(present) == len(dict(present)) == len({t for _, t in present})
            most = min(len({slot[end] for slot in possible}) for end in (0, 1))
            assert rule.pattern == "single" or len(present) == most


def density(view: View, owner: int, rule: c.Density) -> None:
    inside = view.members(owner, rule.nested)
    receivers = [n for n in inside if view.net.neurons[n].role != "sensor"]
    for targets in [[n] for n in receivers] if rule.per == "neuron" else [receivers]:
        count = sum(target in targets for _, target in view.among(inside))
        whole = sum(view.sees(*s) for s in product(inside, targets)) if rule.unit == "share" else 1
        assert count >= rule.min * whole - 1e-9
        assert rule.max is None or count <= max(
            rule.max * whole + 1e-9, math.ceil(rule.min * whole)
        )


def neural_field(view: View, owner: int, rule: c.NeuralField) -> None:
    neurons = view.net.neurons
    strength, near, far = values = [neurons[id].bias for id in rule.parameters]
    bounds = rule.strength, rule.excitation_radius, rule.inhibition_radius
    assert all(low <= value <= high for value, (low, high) in zip(values, bounds, strict=True))
    line = [n for n in view.members(owner) if n not in rule.parameters]
    line = [n for n in line if neurons[n].role != "sensor"]
    for (i, a), (j, b) in product(enumerate(line), repeat=2):
        distance = min(abs(i - j), len(line) - abs(i - j)) if rule.closed else abs(i - j)
        assert ((a, b) in view.at) == (distance <= rule.reach)
        bells = [math.exp(-0.5 * (distance / radius) ** 2) for radius in (near, far)]
        weight = strength * (bells[0] - rule.inhibition * bells[1])
        assert distance > rule.reach or math.isclose(view.at[a, b].weight, weight, abs_tol=1e-12)


def oscillator(view: View, owner: int, rule: c.Oscillator) -> None:
    pair = rule.pairs[0]
    eigenvalue = np.linalg.eigvals([[view.at[a, b].weight for a in pair] for b in pair])[0]
    assert math.isclose(abs(eigenvalue), rule.gain)
    assert (
        rule.min_period - 1e-6 <= 2 * math.pi / abs(np.angle(eigenvalue)) <= rule.max_period + 1e-6
    )
    assert all(view.net.neurons[id].bias is None for id in pair)


def sync_tags(view: View, owner: int, rule: c.SyncTags) -> None:
    neurons = [view.net.neurons[id] for id in view.members(owner, rule.nested)]
    wanted = dict(view.net.element(rule.prototype).tags if rule.prototype else {}) | rule.tags
    for element in neurons if rule.on == "neuron" else view.selected(owner, rule):
        if all(
            n in element.tags and v in (None, element.tags[n]) for n, v in rule.required.items()
        ):
            for name, value in wanted.items():
                found = getattr(element, name, element.tags.get(name))
                assert found == value or list(found) == value


def weight_sum(view: View, owner: int, rule: c.WeightSum) -> None:
    sums: Any = Counter()
    for synapse in view.selected(owner, rule):
        sums[synapse.target if rule.per == "neuron" else 0] += abs(synapse.weight)
    assert all(math.isclose(total, rule.total, rel_tol=1e-8) for total in sums.values())


def weight_range(view: View, owner: int, rule: c.WeightRange) -> None:
    assert all(rule.min <= s.weight <= rule.max for s in view.selected(owner, rule))


def bias_range(view: View, owner: int, rule: c.BiasRange) -> None:
    biases = [view.net.neurons[id].bias for id in view.members(owner, rule.nested)]
    assert all(bias is None or rule.min <= bias <= rule.max for bias in biases)


def neuron_count(view: View, owner: int, rule: c.NeuronCount) -> None:
    assert rule.min <= len(view.members(owner, rule.nested)) <= (rule.max or math.inf)


def prevent_connections(view: View, owner: int, rule: c.PreventConnections) -> None:
    assert all(rule.only_self and a != b for a, b in view.among(view.members(owner, rule.nested)))


def read_limit(view: View, owner: int, rule: c.ReadLimit) -> None:
    inside = view.members(owner, rule.nested)
    assert len({s for s, t in view.at if s in inside and view.end(t) not in inside}) <= rule.max


LAWS: dict[type, Callable[[View, int, Any], None]] = {
    c.BiasRange: bias_range,
    c.Chain: pattern(lambda r, row: [*pairwise(row), *((n, n) for n in row if r.self_connections)]),
    c.Clone: clone,
    c.ConnectGroups: connect_groups,
    c.ConnectionSymmetry: paired_synapses,
    c.Density: density,
    c.EnforcePath: enforce_path,
    c.Equations: equations,
    c.FeedForward: feed_forward,
    c.FullyConnected: pattern(
        lambda r, row: [(a, b) for a in row for b in row if a != b or r.self_connections]
    ),
    c.Layers: pattern(layered),
    c.Mirror: clone,
    c.NeuralField: neural_field,
    c.NeuronCount: neuron_count,
    c.Oscillator: oscillator,
    c.PreventConnections: prevent_connections,
    c.ReadLimit: read_limit,
    c.RingSymmetry: ring,
    c.SyncTags: sync_tags,
    c.WeightRange: weight_range,
    c.WeightSum: weight_sum,
}


def assert_obeys(net: Network) -> None:
    view = View(net)
    for attachment in net.constraints.values():
        LAWS[type(attachment.constraint)](view, attachment.owner, attachment.constraint)
