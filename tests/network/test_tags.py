"""Tags: their types, their prefixes, and how they pass to members and copies."""

from typing import Any

import numpy as np
import pytest

from icone import IconeError, Network
from icone.constraints import Clone, SyncTags
from icone.formats.json_network import read_json, write_json
from icone.network.inheritance import effective_tags
from icone.network.tag_table import TAGS, Tag
from icone.network.tags import read_tags
from icone.testing import heavy_variation, sample_network

SAMPLES = [True, 1, "50%", "word", (1, 2), [(1, "type:leg", 0.5)], {"knee": (0, 0, 1, 1)}]
PLACES = {"neuron": "a/in0", "synapse": "a/in0->a/out0", "group": "some", "module": "a"}


@pytest.fixture
def net() -> Network:
    net = sample_network(density=0)
    net.connect("a/in0", "a/out0")
    net.add_group("some", "a/in*")
    return net


def accepted(tag: Tag) -> list[Any]:
    found = []
    for value in SAMPLES:
        try:
            read_tags({tag.name: value}, tag.on.split()[0])
        except IconeError:
            continue
        found.append(value)
    return found


def test_each_tag_is_typed_placed_saved_and_removed(net: Network) -> None:
    for tag in TAGS.values():
        assert 0 < len(accepted(tag)) < len(SAMPLES), tag.name
        for kind in [kind for kind in PLACES if kind in tag.on]:
            for value in accepted(tag):
                tagged = net.copy()
                tagged.set(PLACES[kind], **{tag.name: value})
                assert read_json(write_json(tagged).encode()) == tagged, tag.name
            tagged.set(PLACES[kind], **{tag.name: None})
            assert tag.name not in tagged.element(tagged.find(PLACES[kind])[0]).tags


def test_the_innermost_tag_wins_unless_an_outer_one_is_major(net: Network) -> None:
    def deviations() -> list[float]:
        ids = [*net.find("a/in0"), *net.find("a/in1"), *net.find("a/out0"), *net.synapses]
        return [effective_tags(net, id)["change_deviation"] for id in ids]

    for value, place in enumerate(["a/in0", "some", "a"]):
        net.set(place, change_deviation=value)
    assert deviations() == [0, 1, 2, 2]
    net.set("a", **{"!change_deviation": 3})
    assert deviations() == [3] * 4


def test_clones_take_functional_and_essential_tags_but_no_singular_ones(net: Network) -> None:
    net.set("a/in0", level=1, own=1, **{"+colour": "red", "-start_output": 0.5})
    net.set("a/sensor", flip=True)
    net.set("a/in0->a/out0", **{"+protect_value": True})
    net.constrain("b", Clone("a"))
    net.constrain("c", Clone("a", tags="essential"))
    kept = {"protect_existence", "essential", "colour"}
    assert net.neuron("b/in0").tags.keys() == kept | {"level"}
    assert net.neuron("c/in0").tags.keys() == kept
    assert not net.neuron("b/sensor").tags
    assert net.synapse("b/in0->b/out0").tags["protect_value"]


def test_synchronising_spares_major_and_singular_tags(net: Network) -> None:
    net.set("b/in0", level=1, **{"-colour": "red"})
    net.set("a/in0", **{"!level": 2})
    net.constrain("some", SyncTags(prototype="b/in0"))
    assert [net.neuron(name).tags["level"] for name in ("a/in0", "a/in1")] == [2, 1]
    assert "colour" not in net.neuron("a/in1").tags


def test_protections_hold_under_heavy_mutation(net: Network) -> None:
    net.add_neuron("a/all", bias=0.5, protected=True)
    net.add_neuron("a/value", bias=0.5, protect_value=True, protect_existence=True)
    net.set("a/motor", bias=0.5, protect_bias_existence=True)
    net.connect("a/in1", "a/out1", 0.5, protect_existence=True, range=(0, 1))
    net.connect("c/sensor", "c/motor")
    net.protect("c")
    child, random = net, np.random.default_rng(0)
    for _ in range(60):
        child = heavy_variation().vary(child, random).net
        assert child.neuron("a/motor").bias is not None
        assert 0 <= child.synapse("a/in1->a/out1").weight <= 1
    assert child.neuron("a/motor").bias != 0.5 != child.synapse("a/in1->a/out1").weight
    assert not child.find("a/all->*") + child.find("*->a/all")
    for kept in "a/all", "a/value", "c/*", "c/*->c/*":
        assert list(map(child.get, child.find(kept))) == list(map(net.get, net.find(kept)))
