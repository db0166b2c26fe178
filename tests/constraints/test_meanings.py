"""What the thesis says that constraints do, beyond leaving a valid network."""

import numpy as np
import pytest
from constraints.masks import CLONES, RING, build

from icone import Controller, IconeError, Network, resolve
from icone import constraints as c
from icone.network import may_connect, may_remove
from icone.testing import sample_network
from icone.variation.mask_test import maximal_network, search_space

FIRST, COPY = "a/in0->a/out0", "b/in0->b/out0"


def wired(*mask: object) -> Network:
    net = sample_network(density=0)
    net.connect("a/in0", "a/out0", 1.0)
    for owner, constraint in mask:
        net.constrain(owner, constraint)
    return net


def mutated(net: Network, synapse: str, weight: float) -> list[float]:
    net.set_value(net.synapse(synapse).id, weight)
    resolve(net)
    return [each.weight for each in net.synapses.values()]


def test_an_offset_copy_mutates_alone_and_moves_with_its_master() -> None:
    net = wired(("b", c.Clone("a", weights="offset", max_offset=0.5)))
    assert mutated(net, COPY, 1.25) == [1.0, 1.25]
    assert mutated(net, FIRST, 3.0) == [3.0, 3.25]
    assert mutated(net, COPY, 9.0) == [3.0, 3.5]
    assert search_space(net).free_weights == 2


def test_a_copy_of_the_structure_starts_equal_and_is_then_free() -> None:
    assert mutated(wired(("b", c.Clone("a", weights="structure"))), FIRST, 2.0) == [2.0, 1.0]


def test_any_sign_gives_copies_of_both_signs() -> None:
    net = maximal_network(wired(("b", c.Clone("a", weights="any_sign"))))
    assert {
        net.synapses[id].weight for id in net.find("b/sensor->b/*") + net.find("b/in*->b/*")
    } == {-1, 1}


@pytest.mark.parametrize(
    ("correction", "weight", "expected"),
    [("reflect", 2.5, 1.5), ("reflect", 9, 2), ("clamp", 0.25, 0.5), ("negate", -0.75, 0.75)],
)
def test_a_range_corrects_as_equation_4_1(correction: str, weight: float, expected: float) -> None:
    net = wired(("a", c.WeightRange(0.5, 2, correction=correction)))
    assert mutated(net, FIRST, weight) == [expected]


def test_a_range_reaches_higher_order_synapses_from_outside() -> None:
    net = wired(("a", c.WeightRange(0, 1, directions="incoming")))
    assert net.synapses[net.connect("b/out0", FIRST, 5.0)].weight == 1


def test_the_newest_neuron_goes_first() -> None:
    net = wired()
    older, _ = net.add_neuron("a/older"), net.add_neuron("a/newer")
    net.constrain("a", c.NeuronCount(max=7))
    assert net.find("a/*er") == [older]


def test_a_minimum_on_each_clone_adds_each_neuron_once() -> None:
    net = build([*CLONES, *((name, c.NeuronCount(min=7)) for name in RING)])
    net.delete(net.module("a").neurons[-1])
    resolve(net)
    assert len(net.neurons) == 4 * 7


def test_a_variable_keeps_its_synapse_and_both_ends() -> None:
    net = wired()
    hub = net.add_neuron("a/hub")
    variable = net.connect("a/in0", hub, variable="w")
    net.set("a/out0", equation="w")
    assert may_remove(net, hub)
    net.constrain("a", c.Equations())
    assert not may_remove(net, hub)
    assert not may_remove(net, variable)


def test_no_path_leads_through_a_hidden_neuron() -> None:
    net = wired(("a/in0", c.EnforcePath("a/motor")))
    net.connect("a/out0", "a/motor")
    resolve(net)
    net.set("a/out0", hidden=True)
    with pytest.raises(IconeError, match="no path"):
        resolve(net)


def test_a_higher_order_synapse_cannot_break_a_ring() -> None:
    net = wired(*CLONES, (RING, c.RingSymmetry(reach=1)))
    link, inside = net.connect("b/out0", "a/in0"), net.synapse(FIRST).id
    assert isinstance(may_connect(net, net.neuron("a/sensor").id, link), str)
    assert may_connect(net, net.neuron("b/out1").id, link) == 1
    assert may_connect(net, net.neuron("a/sensor").id, inside) == 1


@pytest.mark.parametrize("period", [12, 40])
def test_an_oscillator_has_about_its_period(period: int) -> None:
    net = Network()
    net.constrain(net.add_module("clock"), c.Oscillator(period=period))
    controller, signs = Controller(net), []
    for _ in range(20 * period):
        controller.step([])
        signs.append(controller.outputs[min(net.neurons)] > 0)
    assert np.count_nonzero(np.diff(signs)) == pytest.approx(40, abs=4)


def test_sides_pair_by_left_and_right() -> None:
    net = Network()
    for side in "Left", "Right":
        for name in f"{side}Knee", f"Hip{side}":
            net.add_neuron(name, role="motor")
        net.add_module(side[0], f"*{side}*")
    net.constrain("R", c.Mirror("L"))
    net.connect("HipLeft", "LeftKnee")
    assert net.find("HipRight->RightKnee")


def test_a_sensor_without_a_partner_is_named() -> None:
    net = wired()
    net.add_neuron("b/extra", role="sensor")
    with pytest.raises(IconeError, match="no partner by name for b/extra; give them in pairs="):
        net.constrain("b", c.Clone("a"))
