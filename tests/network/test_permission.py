"""Who may connect to whom, and what may be removed."""

from collections import Counter
from typing import Any

import numpy as np
import pytest
from variation.test_operators import STILL

from icone import Network
from icone.constraints import Clone
from icone.network import may_connect, may_remove
from icone.testing import sample_network
from icone.variation import AddSynapse


@pytest.fixture
def net() -> Network:
    return sample_network(density=0)


def rate(net: Network, slot: str) -> float:
    verdict = may_connect(net, *(net.neuron(end).id for end in slot.split("->")))
    return 0 if isinstance(verdict, str) else verdict


def test_interfaces_decide_who_sees_whom(net: Network) -> None:
    net.add_module("a/inner", inputs=1, outputs=1)
    net.add_neuron("a/inner/far", output_depth=2)
    seen = "a/sensor->a/motor a/out0->b/in0 a/inner/out0->a/motor a/inner/far->b/in0"
    unseen = "a/motor->a/sensor a/in0->b/in0 a/out0->b/out0 a/inner/out0->b/in0 a/in0->a/inner/far"
    assert [rate(net, slot) for slot in (seen + " " + unseen).split()] == [1] * 4 + [0] * 5


def test_one_allowed_pathway_closes_the_others(net: Network) -> None:
    net.forbid("a", "b")
    assert [rate(net, f"a/out0->{m}/in0") for m in "abc"] == [1, 0, 1]
    net.allow("a", "c", 0.5)
    assert [rate(net, f"a/out0->{m}/in0") for m in "abcd"] == [1, 0, 0.5, 0]
    assert rate(net, "c/out0->a/in0") == 0


def test_pathways_go_by_type_and_the_innermost_decides(net: Network) -> None:
    net.set(["b", "c"], types="leg")
    net.allow("a", "type:leg")
    net.forbid("a", "c")
    assert [rate(net, f"a/out0->{m}/in0") for m in "bcd"] == [1, 0, 0]


def test_new_synapses_follow_the_likelihoods(net: Network) -> None:
    net.protect(list("abcd"))
    net.allow("a", "b", 2)
    net.allow("a", "c", 0.5)
    net.allow("a", "d", 0.5)
    net.set("d/in*", synapse_insertion=3)
    variation, random = STILL.but(add_synapse=AddSynapse(probability=1)), np.random.default_rng(0)
    children = (variation.vary(net, random).net for _ in range(400))
    ends = Counter(child.label(child.synapse("*->*").target)[0] for child in children)
    assert ends == pytest.approx({"b": 200, "c": 50, "d": 150}, abs=25)


def test_typed_connections(net: Network) -> None:
    net.set("a/out0", kinds="angle")
    net.set("c", types="clock")
    net.set("b/in0", accepts={"angle": 0.5, "clock": 2})
    net.set("d/sensor", feeds="motor")
    assert [rate(net, f"{end}->b/in0") for end in ("a/out0", "a/out1", "c/out0")] == [0.5, 0, 2]
    assert [rate(net, f"d/sensor->d/{end}") for end in ("motor", "out0")] == [1, 0]


@pytest.mark.parametrize(
    ("place", "tags"),
    [
        ("b/in0", {"no_outgoing": True}),
        ("b/out0", {"no_incoming": True}),
        ("b/in0", {"protected": True}),
        ("b/out0", {"body": True}),
        ("b/out0", {"hidden": True}),
        ("b/out0", {"max_incoming": 1}),
        ("b/in0", {"max_outgoing": 0}),
        ("b/in0", {"synapse_insertion": 1, "feeds": "motor"}),
        ("b", {"protect_synapses": True}),
    ],
)
def test_a_tag_on_a_copy_stops_the_whole_family(net: Network, place: str, tags: Any) -> None:
    net.constrain("b", Clone("a"))
    net.connect("a/in1", "a/out0")
    assert rate(net, "a/in0->a/out0") == 1
    net.set(place, **tags)
    assert rate(net, "a/in0->a/out0") == 0


@pytest.mark.parametrize(
    ("place", "tag"),
    [
        ("b/x", "protect_existence"),
        ("b/x", "switchable"),
        ("b", "protect_neurons"),
        ("b", "protect_synapses"),
        ("b/x->b/motor", "protected"),
        ("b/in0->(b/x->b/motor)", "protect_existence"),
    ],
)
def test_a_neuron_stays_if_anything_that_would_go_must(net: Network, place: str, tag: str) -> None:
    neuron = net.add_neuron("a/x")
    net.connect("a/in0", net.connect("a/x", "a/motor"))
    net.constrain("b", Clone("a"))
    assert may_remove(net, neuron)
    assert not any(may_remove(net, net.neuron(name).id) for name in ("b/x", "a/motor", "a/in1"))
    net.set(place, **{tag: True})
    assert not may_remove(net, neuron)
