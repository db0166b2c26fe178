"""Each operator of appendix B: its rates, and the tags that override them."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

from icone import Network, Operator, Variation, resolve
from icone import variation as v
from icone.constraints import Clone, Density, EnforcePath, NeuronCount
from icone.network.models import Multiplicative, Sigmoid
from icone.testing import check_operator, heavy_variation, sample_network

OPERATORS = {name: rule for name, rule in Variation() if isinstance(rule, Operator)}
STILL = Variation(**{name: type(rule)() for name, rule in OPERATORS.items()})
FIRST, SECOND = "a/in0->a/out0", "b/in0->b/out0"
CLASSES = (
    v.SynapseClass("fine", min=0, max=0.5, deviation=0.01, share=3),
    v.SynapseClass("strong", min=20, max=100, deviation=5, probability=1),
)


@pytest.fixture
def net() -> Network:
    net = sample_network(density=0)
    for name in "ab":
        net.connect(f"{name}/in0", f"{name}/out0", 1.0)
        net.set(f"{name}/motor", bias=1.0)
    return net


def brood(net: Network, *operators: Operator, size: int = 400, **settings: Any) -> list[Network]:
    variation = STILL.but(**{rule.key(): rule for rule in operators}, **settings)
    random = np.random.default_rng(0)
    resolve(net)
    return [variation.vary(net, random, generation=7).net for _ in range(size)]


def share(children: list[Network], measure: Callable[[Network], Any], expected: float) -> bool:
    return np.mean(list(map(measure, children))) == pytest.approx(expected, abs=0.07, rel=0.1)


def weights(children: list[Network], name: str = FIRST) -> Any:
    return np.array([child.synapse(name).weight for child in children])


@pytest.mark.parametrize("name", OPERATORS)
def test_each_operator_meets_the_contract(name: str) -> None:
    library = (sample_network().as_module("limb", "a"),)
    variation = heavy_variation(library=library, synapse_classes=CLASSES)
    check_operator(OPERATORS[name].but(probability=1), variation=variation, offspring=8)


def test_without_rates_an_offspring_equals_its_parent(net: Network) -> None:
    assert brood(net, size=1) == [net]


@pytest.mark.parametrize(
    ("cls", "change"),
    [
        (v.AddNeuron, (1, 0, 0)),
        (v.RemoveNeuron, (-1, 0, 0)),
        (v.AddSynapse, (0, 1, 0)),
        (v.RemoveSynapse, (0, -1, 0)),
        (v.AddBias, (0, 0, 1)),
        (v.RemoveBias, (0, 0, -1)),
    ],
)
def test_each_try_edits_with_its_probability(net: Network, cls: Any, change: Any) -> None:
    def sizes(net: Network) -> Any:
        biases = sum(neuron.bias is not None for neuron in net.neurons.values())
        return np.array([len(net.neurons), len(net.synapses), biases])

    net.add_neuron("a/x"), net.add_neuron("a/y")
    unwired = v.AddSynapse(initial_probability=0)
    children = brood(net, unwired, cls(tries=2, probability=0.4))
    mean = np.mean([sizes(child) - sizes(net) for child in children], axis=0)
    assert mean == pytest.approx(0.8 * np.array(change), abs=0.1)


@pytest.mark.parametrize(("connections", "expected"), [(1, 6), (0.5, 3), (0, 0)])
def test_a_new_neuron_gets_a_share_of_its_synapses_once(
    net: Network, connections: float, expected: float
) -> None:
    adding = v.AddNeuron(probability=1, connections=connections)
    children = brood(net, adding, v.AddSynapse(initial_probability=0.5))
    assert share(children, lambda child: len(child.synapses) - 2, expected)
    assert all(child.neurons[max(child.neurons)].tags == {"born": 7} for child in children)


def test_new_neurons_follow_tags_and_limits(net: Network) -> None:
    net.set("a", neuron_insertion="300%")
    net.set("c", max_neurons=6)
    net.protect("d", "neurons")
    homes = Counter(c.label(max(c.neurons))[0] for c in brood(net, v.AddNeuron(probability=1)))
    assert homes.keys() == {"a", "b"}
    assert homes["a"] == pytest.approx(300, abs=30)
    outside = brood(net, v.AddNeuron(probability=1, in_module=0), size=1)[0]
    assert not outside.ancestors(max(outside.neurons))
    net.constrain("b", Clone("a"))
    assert brood(net, v.AddNeuron(probability=1, max_neurons=25), size=1) == [net]


@pytest.mark.parametrize("place", [FIRST, "a", "a/in0"])
def test_removal_rates_on_a_synapse_its_module_or_its_end(net: Network, place: str) -> None:
    net.set(place, synapse_removal=3)
    assert share(brood(net, v.RemoveSynapse(probability=1)), lambda c: not c.find(FIRST), 0.75)


def test_the_removal_rate_of_a_neuron(net: Network) -> None:
    net.add_neuron("a/x", neuron_removal=3), net.add_neuron("a/y")
    assert share(brood(net, v.RemoveNeuron(probability=1)), lambda c: not c.find("a/x"), 0.75)


def test_a_family_of_copies_is_as_likely_as_one_synapse() -> None:
    net = Network()
    for number in range(9):
        net.add_module(f"m{number}")
        net.add_neuron(f"m{number}/x")
    net.constrain([f"m{number}" for number in range(1, 8)], Clone("m0"))
    assert share(brood(net, v.AddSynapse(probability=1)), lambda c: len(c.synapses) == 1, 0.5)


def test_new_values_come_from_the_range_of_their_place(net: Network) -> None:
    net.set("c", init_weight_range=(7, 8), init_bias_range=(5, 6))
    adding = v.AddSynapse(tries=40, probability=1), v.AddBias(tries=20, probability=1)
    child = brood(net, *adding, size=1, init_weights=(0.5, 1), init_biases=(0.5, 1))[0]
    inside = child.find("c/*") + child.find("c/*->c/*")
    values = {id: child.value(id) for id in (*child.neurons, *child.synapses) if child.value(id)}
    assert {int(values[id]) for id in values if id in inside} == {5, 7}
    assert all(0.5 <= values[id] <= 1 for id in values if id not in inside)


@pytest.mark.parametrize("place", [FIRST, "a"])
@pytest.mark.parametrize(("probability", "deviation"), [(0.8, 0.2), ("200%", "50%")])
def test_tags_override_rates(net: Network, place: str, probability: Any, deviation: Any) -> None:
    net.set(place, change_probability=probability, change_deviation=deviation)
    children = brood(net, v.ChangeWeight(probability=0.4, deviation=0.4))
    for name, expected in (FIRST, (0.8, 0.2)), (SECOND, (0.4, 0.4)):
        steps = weights(children, name) - 1
        assert (np.mean(steps != 0), steps[steps != 0].std()) == pytest.approx(expected, rel=0.15)


@pytest.mark.parametrize("rate", ["probability", "reinit_probability"])
def test_no_change_passes_min_or_max(net: Network, rate: str) -> None:
    net.set([FIRST, "a/motor"], min=0, max="50%")
    settings = {rate: 1, "deviation": 5, "min": -1.5, "max": 1.5}
    children = brood(net, v.ChangeWeight(**settings), v.ChangeBias(**settings), size=60)
    biases = [child.neuron("a/motor").bias for child in children]
    found = [(min(x), max(x)) for x in (weights(children), biases, weights(children, SECOND))]
    assert found == [(0, 0.75), (0, 0.75), (-1.5, 1.5)]


def test_a_bound_on_an_opposite_copy_holds_for_that_copy(net: Network) -> None:
    net.constrain("b", Clone("a", weights="opposite"))
    net.set(SECOND, max=0)
    assert (
        weights(brood(net, v.ChangeWeight(probability=1, deviation=5), size=40), SECOND).max() == 0
    )


@pytest.mark.parametrize("never", [0, "0%"])
def test_a_value_that_never_changes_is_not_drawn_anew(net: Network, never: Any) -> None:
    net.set(FIRST, change_probability=never)
    children = brood(net, v.ChangeWeight(reinit_probability=1), size=5)
    assert set(weights(children)) == {1} != set(weights(children, SECOND))


def test_proportional_changes_grow_with_the_weight(net: Network) -> None:
    net.set(SECOND, weight=-5)
    children = brood(net, v.ChangeWeight(probability=1, deviation=0, proportional=0.1))
    spread = weights(children).std(), weights(children, SECOND).std()
    assert spread == pytest.approx((0.1, 0.5), rel=0.15)


def test_synapse_classes_have_their_own_shares_ranges_and_rates(net: Network) -> None:
    children = brood(net, v.AddSynapse(probability=1), synapse_classes=CLASSES)
    added = [child.synapses[max(child.synapses)] for child in children]
    strong = [abs(s.weight) for s in added if s.tags["synapse_class"] == "strong"]
    assert len(strong) == pytest.approx(100, abs=25)
    assert 20 <= min(strong) < 50 < max(strong) <= 100
    net.set(FIRST, weight=-60, synapse_class="strong")
    assert weights(brood(net, synapse_classes=CLASSES)).std() == pytest.approx(5, rel=0.15)
    for child in brood(net, v.ChangeSynapseClass(probability=1), size=5, synapse_classes=CLASSES):
        assert child.synapse(FIRST).tags["synapse_class"] == "fine"
        assert abs(child.synapse(FIRST).weight) <= 0.5


def test_models_change_in_all_copies_unless_one_is_protected(net: Network) -> None:
    net.constrain("b", Clone("a"))
    net.protect(["b/in0", "c", "d"], "transfer")
    child = brood(net, v.ChangeTransfer(tries=30, probability=1, choices=[Sigmoid()]), size=1)[0]
    changed = [n.name for n in child.neurons.values() if n.transfer == Sigmoid()]
    assert changed == [f"{m}/{name}" for m in "ab" for name in ("in1", "out0", "out1")]


def test_a_higher_order_synapse_is_copied_with_its_carrier(net: Network) -> None:
    net.constrain("b", Clone("a"))
    net.protect(["c", "d", "b/out0", "b/out1"], "outgoing")
    for child in brood(net, v.AddHigherOrderSynapse(probability=1), size=5):
        assert child.synapse(SECOND).model == Multiplicative()
        assert child.synapse(f"a/*->({FIRST})").weight == child.synapse(f"b/*->({SECOND})").weight


def test_uncovering_follows_the_likelihoods_and_takes_a_set_with_its_copies(net: Network) -> None:
    net.constrain("b", Clone("a"))
    net.set("a", hidden=True, switchable=0.75)
    net.set("c/motor", bias=1, hidden_bias=True, switchable_bias=0.25)
    children = brood(net, v.Uncover(probability=1))
    assert share(children, lambda child: "hidden" not in child.module("b").tags, 0.75)
    assert share(children, lambda child: "hidden_bias" not in child.neuron("c/motor").tags, 0.25)
    assert brood(children[0], v.Hide(probability=1), size=1) == [net]


def test_what_hangs_on_a_hidden_neuron_stays_as_it_was_prepared(net: Network) -> None:
    net.set(spare := net.add_neuron("a/spare", bias=0.5), hidden=True)
    prepared = [spare, net.connect("a/in0", spare), net.connect(spare, "a/motor")]
    child, random = net, np.random.default_rng(0)
    for _ in range(30):
        child = heavy_variation().vary(child, random).net
    assert list(map(child.get, prepared)) == list(map(net.get, prepared))
    assert len(child.find("a/spare->*") + child.find("*->a/spare")) == 2


@pytest.mark.parametrize(
    ("owner", "rule"),
    [
        ("a/sensor", EnforcePath("c/motor")),
        ("a/sensor", EnforcePath("a/motor", min_length=4)),
        ("a/sensor", EnforcePath("a/motor", min_crossings=2)),
        ("c", Density(min=0.5)),
    ],
)
def test_hints_alone_meet_a_passive_constraint(owner: str, rule: Any) -> None:
    net = sample_network(density=0)
    net.constrain(owner, rule)
    results = [STILL.vary(net, np.random.default_rng(seed)) for seed in range(10)]
    assert all(result.net and len(result.refusals) == 1 for result in results)


def test_a_hint_removes_a_short_cut(net: Network) -> None:
    net.constrain("a/in0", EnforcePath("a/out0", require="none", every_path=True, min_length=2))
    assert not STILL.vary(net, np.random.default_rng(0)).net.find(FIRST)


class NeedsNeurons(Operator):
    least: int

    def apply(self, mutation: v.Mutation) -> None:
        if len(mutation.net.neurons) < self.least:
            raise v.Rejection("too small")


def test_a_rejected_offspring_is_varied_further_until_it_is_given_up(net: Network) -> None:
    growing = STILL.but(add_neuron=v.AddNeuron(probability=1), operators=[NeedsNeurons(least=27)])
    child, _, refusals = growing.vary(net, np.random.default_rng(0))
    assert len(child.neurons) == 27
    assert refusals == [(("NeedsNeurons",), "NeedsNeurons: too small")] * 2
    assert growing.but(attempts=2).vary(net, np.random.default_rng(0)).net is None


def test_a_violation_without_hints_starts_again_from_the_parent(net: Network) -> None:
    net.constrain(net.everything(), NeuronCount(max=24, adapt=False))
    assert brood(net, v.AddNeuron(probability=0.5), size=20) == [net] * 20
