"""Modular crossover, and modules from a library."""

from typing import Any

import numpy as np
import pytest
from constraints.laws import assert_obeys
from constraints.masks import SINGLE, STACKED, Mask, build
from variation.test_operators import STILL

from icone import Network, resolve
from icone import variation as v
from icone.constraints import Clone, WeightRange
from icone.formats.json_network import read_json, write_json
from icone.testing import heavy_variation, sample_network

ALWAYS = STILL.but(crossover=v.Crossover(module_probability=1, trace=True))


def part(name: str, weight: float, inputs: int = 1, **tags: Any) -> Network:
    net = Network()
    net.add_module(name, inputs=inputs, outputs=1, **tags)
    net.add_neuron(f"{name}/{name}")
    net.connect(f"{name}/in0", f"{name}/out0", weight)
    net.constrain(f"{name}/*", WeightRange(weight, weight + 1))
    return net.as_module(name)


def host(**tags: Any) -> Network:
    net = sample_network(density=0)
    net.insert(part("old", 1), "slot", **tags)
    net.connect("a/out0", "slot/in0")
    return net


def varied(net: Network, seed: int = 0, mate: Network | None = None, **settings: Any) -> Any:
    return ALWAYS.but(**settings).vary(net, np.random.default_rng(seed), mate, mate_id=9)


def test_crossover_takes_the_contents_and_keeps_the_place() -> None:
    net, mate = sample_network(1, density=0.3), sample_network(2, density=0.3)
    mate.add_neuron("a/extra", bias=0.5)
    net.set("a/sensor", flip=True)
    net.constrain("b", Clone("a"))
    net.protect("c")
    net.set("d", crossover_probability=0)
    child, crossed, _ = varied(net, mate=mate)

    def wiring(net: Network, pattern: str) -> dict[str, float]:
        return {net.label(id): net.value(id) for id in net.find(pattern)}

    assert crossed == [net.module("a").id]
    assert wiring(child, "a/*->a/*") == wiring(mate, "a/*->a/*")
    for kept in "a/*->c/*", "d/*->a/*", "c/*->c/*", "d/*->d/*":
        assert wiring(child, kept) == wiring(net, kept)
    assert child.neuron("a/sensor") == net.neuron("a/sensor")
    assert child.neuron("b/extra").bias == 0.5
    assert child.module("a").tags["origins"] == (9,)


def test_names_stay_unique_across_lineages() -> None:
    net = sample_network(density=0)
    mate = net.copy()
    mate.next_id += 1
    mate.new_neuron(module=mate.module("a").id)
    child = varied(net, mate=mate).net
    child.new_neuron(module=child.module("a").id)
    assert len({neuron.name for neuron in child.neurons.values()}) == len(child.neurons) == 26


@pytest.mark.parametrize(
    ("tags", "offered", "fits"),
    [
        ({}, part("new", 5), False),
        ({}, part("new", 5, types=["new", "old"]), True),
        ({"compatible": "new"}, part("new", 5), True),
        ({"compatible": "new"}, part("new", 5, inputs=2), False),
        ({"compatible": "new", "role": "old"}, part("new", 5), False),
        ({"compatible": "new", "no_replacement": True}, part("new", 5), False),
    ],
)
def test_exchange_goes_by_type_role_and_interface(tags: Any, offered: Network, fits: bool) -> None:
    child = varied(host(**tags), exchange_module=v.ExchangeModule(probability=1), library=[offered])
    assert child.net.synapse("slot/in0->slot/out0").weight == (5 if fits else 1)
    assert bool(child.net.find("slot/new")) == fits != bool(child.net.find("slot/old"))
    assert child.net.find("a/out0->slot/in0")


def test_the_role_and_permanent_tags_stay_and_constraints_travel() -> None:
    net = host(compatible="new", role="new", colour="red", **{"%side": "left"})
    library = [part("new", 5)]
    child = varied(net, exchange_module=v.ExchangeModule(probability=1), library=library).net
    tags = child.module("slot").tags
    assert (tags["role"], tags["side"], tags["types"]) == (("new",), "left", ("new",))
    assert "colour" not in tags
    assert [attachment.constraint.min for attachment in child.constraints.values()] == [5]
    assert len(child.groups) == 1


def test_a_placeholder_is_filled_or_the_offspring_refused() -> None:
    net = sample_network(density=0)
    net.add_module("slot", inputs=1, outputs=1, role="new", placeholder=True)
    child = varied(net, library=[part("other", 1), part("new", 5)]).net
    assert child.find("slot/new")
    assert "placeholder" not in child.module("slot").tags
    assert "type and interface of slot" in varied(net).refusals[0].reason


def test_insertion_respects_types_and_limits_and_reaches_clones() -> None:
    net = sample_network(density=0)
    net.constrain("b", Clone("a"))
    net.set("a", submodule_types="x")
    net.set("c", forbidden_types="x")
    net.set("d", max_modules=0)
    settings = {
        "insert_module": v.InsertModule(probability=1),
        "library": [part("x", 1), part("y", 2)],
    }
    places = set()
    for seed in range(15):
        child = varied(net, seed, **settings).net
        places.add(tuple(child.label(id)[:3] for id in child.modules if id not in net.modules))
    assert places == {("a/x", "b/x"), ("c/y",)}


@pytest.mark.parametrize(
    "mask",
    list({type(mask[-1][1]): mask for mask in reversed(SINGLE)}.values()),
    ids=lambda mask: type(mask[-1][1]).__name__,
)
def test_a_library_module_brings_its_constraints(mask: Mask) -> None:
    random = np.random.default_rng(0)
    whole = build(mask)
    library = [heavy_variation().vary(whole.as_module("thing"), random).net for _ in range(2)]
    net = Network()
    net.insert(library[0], "one")
    net.insert(read_json(write_json(library[0]).encode()), "two")
    resolve(net)
    variation = heavy_variation(library=library, exchange_module=v.ExchangeModule(probability=0.7))
    for _ in range(4):
        net = variation.vary(net, random, net).net
        assert_obeys(net)
        assert len(net.constraints) == 2 * len(whole.constraints)
        assert len(net.groups) == 2 * len(library[0].groups)


def test_crossover_replaces_the_constraints_of_submodules_without_doubling_them() -> None:
    mate = build(STACKED["clone inside a mirror"])
    net = mate.copy()
    net.add_neuron("a/extra")
    child = varied(net, mate=mate).net
    assert not child.find("*/extra")
    assert child.constraints.keys() == net.constraints.keys()
