"""A large network is masked around each edit, with the result that masking it whole gives."""

from contextlib import suppress

import numpy as np
import pytest
from constraints.laws import assert_obeys

from icone import IconeError, Network, resolve
from icone import constraints as c
from icone.network import nearby, transactions

MODULES = 24


def modules(net: Network, numbers: range) -> None:
    for number in numbers:
        net.add_module(f"m{number}", inputs=2, outputs=2)


def built_at_random(seed: int) -> Network:
    net, random = Network(), np.random.default_rng(seed)
    modules(net, range(MODULES))
    net.constrain(net.everything(), c.BiasRange(-3, 3))
    rules = [c.WeightRange(-1, 2), c.Chain(), c.WeightSum(2), c.NeuronCount(min=5), c.FeedForward()]
    for step in range(150):
        first, second = (f"m{number}" for number in random.integers(MODULES, size=2))
        value, way = random.uniform(-4, 4), ["same", "opposite", "offset"][step % 3]
        with suppress(IconeError):
            match random.integers(12):
                case 0:
                    net.constrain(first, c.Clone(second, weights=way, incoming="same"))
                case 1:
                    net.constrain(first, rules[step % len(rules)])
                case 2:
                    net.add_neuron(f"{first}/x{step}")
                case 3:
                    net.remove(f"{first}/*->{first}/*")
                case 4 | 5:
                    net.set(f"{first}/out0", bias=value, level=step)
                case 6 | 7:
                    net.connect(f"{first}/out0", f"{second}/in0", value)
                case _:
                    net.connect(f"{first}/in{step % 2}", f"{first}/out1", value)
    return net


@pytest.mark.parametrize("seed", range(4))
def test_any_way_of_building_leaves_the_mask_met(
    seed: int, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(nearby, "WORTHWHILE_FROM", 0)
    net = built_at_random(seed)
    assert_obeys(net)
    resolve(again := net.copy(), full=True)
    assert again == net


def test_a_call_does_not_resolve_a_large_network_whole(monkeypatch: pytest.MonkeyPatch) -> None:
    net = Network()
    modules(net, range(60))
    net.connect("m0/in0", "m0/out0")
    net.constrain(net.everything(), c.WeightRange(-2, 2))
    monkeypatch.delattr(transactions, "repair")
    for number in range(1, 60):
        net.constrain(f"m{number}", c.Clone("m0"))
        net.protect(f"m{number}/in1")
    net.connect("m8/out0", "m9/in0", 7)
    assert sorted(synapse.weight for synapse in net.synapses.values()) == [1] * 60 + [2]
