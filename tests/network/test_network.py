"""Building a network by name."""

import re
from collections.abc import Callable
from typing import Any

import pytest

from icone import IconeError, Network, resolve
from icone.constraints import Clone, NeuronCount, PreventConnections, RingSymmetry, WeightRange
from icone.formats.json_network import write_json
from icone.network.models import Sigmoid
from icone.testing import sample_network


@pytest.fixture
def net() -> Network:
    net = sample_network(density=0)
    net.connect("a/in0", "a/out0", 0.5)
    net.constrain("b", Clone("a", weights="opposite"))
    return net


def names(net: Network, pattern: str) -> list[str]:
    return list(map(net.label, net.find(pattern)))


def test_patterns_find_neurons_and_synapses(net: Network) -> None:
    net.add_neuron("touch[0]")
    net.connect("a/in1", "a/in0->a/out0")
    assert names(net, "a/in?") == ["a/in0", "a/in1"]
    assert names(net, "touch[*]") == ["touch[0]"]
    assert names(net, "*/in0 -> *") == ["a/in0->a/out0", "b/in0->b/out0"]
    assert names(net, "b/*->(*->*)") == ["b/in1->(b/in0->b/out0)"]


def test_a_pattern_can_be_constrained_twice(net: Network) -> None:
    first, second = (net.constrain("*motor*", NeuronCount()) for _ in range(2))
    assert net.constraints[first].owner == net.constraints[second].owner


def test_a_call_on_a_copy_reaches_its_master(net: Network) -> None:
    copy = net.connect("b/in1", "b/out1", 2)
    net.set("b/out0", bias=0.25, transfer=Sigmoid(), level=1)
    assert (net.value(copy), net.synapse("a/in1->a/out1").weight) == (2, -2)
    assert net.neuron("a/out0")[3:5] == (0.25, Sigmoid())
    assert net.neuron("a/out0").tags["level"] == 1
    net.remove(copy)
    assert not net.find("*/in1->*")


def test_a_neuron_goes_with_its_copies_and_a_cloned_module_alone(net: Network) -> None:
    net.remove("b/sensor")
    assert names(net, "*/sensor") == ["c/sensor", "d/sensor"]
    net.remove("b")
    assert names(net, "?") == ["a", "c", "d"]
    assert not net.constraints


def test_a_copy_is_independent_even_when_taken_while_editing(net: Network) -> None:
    with net.editing():
        twin = net.copy()
    twin.add_neuron("a/x")
    assert twin.find("b/x")
    assert not net.find("*/x")


def test_editing_refuses_what_the_mask_removes(net: Network) -> None:
    net.constrain("a", PreventConnections(only_self=True))
    before = net.copy()
    for call, message in (
        (lambda: net.connect("a/in0", "a/in0"), "cannot add a/in0->a/in0: the mask removes it"),
        (lambda: net.add_neuron("b/x"), "cannot add b/x: the mask removes it; in a clone"),
    ):
        for afterwards in (list, lambda: net.set("a/in0", bias=2.0), lambda: net.remove("a/in1")):
            with pytest.raises(IconeError, match=message), net.editing():  # noqa: PT012
                call()
                afterwards()
            assert net == before


def test_editing_lets_later_calls_remove_what_earlier_ones_added(net: Network) -> None:
    with net.editing():
        net.remove(net.add_neuron("a/x"))
        net.connect("a/in0", "a/in0")
        net.constrain("a", PreventConnections(only_self=True))
    assert not net.find("a/x") + net.find("*/in0->*/in0")


def fail_late(net: Network) -> None:
    with net.editing():
        net.add_neuron("a/x")
        net.connect("a/x", "a/x")
        net.neuron("nothing")


MISTAKES: list[tuple[Callable[[Network], Any], str]] = [
    (lambda net: net.connect("a/in0", "a/motr"), "'a/motr'; valid: a/motor"),
    (lambda net: net.connect("a/in*", "a/motor"), "names 2: a/in0, a/in1"),
    (lambda net: net.connect("a/in0", "a/sensor"), "a sensor takes no synapses"),
    (lambda net: net.connect("a/in0", "a/out1", float("nan")), "weight cannot be nan"),
    (lambda net: net.connect(net.module("a").id, "a/in0"), "a is a module, not a neuron"),
    (lambda net: net.connect(None, "a/in0"), "None is no neuron"),
    (lambda net: net.add_neuron("a/in0"), "the name a/in0 is taken"),
    (lambda net: net.add_neuron("x*"), "a name without *"),
    (lambda net: net.add_neuron("b/x"), "in a clone, use the master"),
    (lambda net: net.add_neuron("x", bais=1), "'bais'; valid: bias"),
    (lambda net: net.add_neuron("x", role="eye"), "role cannot be 'eye'"),
    (lambda net: net.add_neuron("x", own=float("inf")), "the tag own cannot be inf"),
    (lambda net: net.add_module("b/m"), "in a clone, use the master"),
    (lambda net: net.add_module("m", inputs=-1), "inputs must be a number of neurons, not -1"),
    (lambda net: net.add_module("a/m", "a"), "cannot hold a module that holds it"),
    (lambda net: net.set("a/in0", name="a/in1"), "the name a/in1 is taken"),
    (lambda net: net.set("c/in*", name="x"), "must name one element"),
    (lambda net: net.set("a/in0", weight=1), "unknown neuron field 'weight'"),
    (lambda net: net.set("a/in0", types="x"), "belongs on a module, not on a neuron"),
    (lambda net: net.set("a/in0", range=(2, 1)), "min 2 is above max 1"),
    (lambda net: net.protect("a", "weight"), "valid: existence, value"),
    (lambda net: net.allow("a", "b/in*", -1), "cannot be"),
    (lambda net: net.constrain(Clone("a"), "c"), "an owner, then a constraint"),
    (lambda net: net.constrain("c", Clone("e")), "'e'; valid: a/in0"),
    (lambda net: net.constrain("c", Clone("c")), "cannot overlap its master"),
    (lambda net: net.constrain(list("acd"), RingSymmetry(period=2)), "period 2, not 3"),
    (lambda net: net.insert(sample_network(), "x"), "make one with as_module"),
    (lambda net: net.remove("a"), "as master is no longer"),
    (fail_late, "unknown neuron 'nothing'"),
]


@pytest.mark.parametrize(("call", "message"), MISTAKES, ids=[message for _, message in MISTAKES])
def test_a_mistake_is_one_line_and_changes_nothing(net: Network, call: Any, message: str) -> None:
    before = write_json(net)
    with pytest.raises(IconeError, match=re.escape(message)) as caught:
        call(net)
    assert "\n" not in str(caught.value)
    assert write_json(net) == before
    net.add_neuron("a/x")
    assert net.find("b/x")
    assert not net.find("a/x->*")


def test_a_range_tag_holds_without_any_constraint() -> None:
    net = Network()
    neuron = net.add_neuron("x", bias=5, range=(0, 1))
    resolve(net)
    assert net.value(neuron) == 1


def test_a_range_on_a_copy_shows_in_the_master_at_once(net: Network) -> None:
    net.constrain("b", WeightRange(1, 2, correction="clamp"))
    assert net.synapse("a/in0->a/out0").weight == -1
