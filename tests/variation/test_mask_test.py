"""What `icone check` reports about a mask."""

from types import SimpleNamespace

import pytest
from constraints.laws import assert_obeys
from constraints.masks import CLONES, RING, build

from icone import Network, Variation
from icone import constraints as c
from icone.testing import sample_network
from icone.variation import mask_test
from icone.variation.mask_test import (
    maximal_network,
    maximal_space,
    search_space,
    stress,
    unmasked_maximum,
    unreachable_motors,
)


def test_the_unmasked_humanoid_of_figure_7_2() -> None:
    task = SimpleNamespace(
        sensors=[f"s{n}" for n in range(37)], motors=[f"m{n}" for n in range(42)]
    )
    net = Network.for_task(task)
    assert unmasked_maximum(net) == search_space(maximal_network(net)) == (79, 3318, 0, 42, 3318)
    assert search_space(net) == (79, 0, 0, 0, 0)


def test_a_ring_of_clones_counts_one_module_and_its_links() -> None:
    net = build([*CLONES, (RING, c.RingSymmetry(reach=1))])
    assert search_space(maximal_network(net)) == (24, 4 * (30 + 8), 4, 5, 30 + 8)
    assert search_space(maximal_network(net, extra_neurons=1)) == (28, 4 * (42 + 8), 4, 6, 42 + 8)


@pytest.mark.parametrize(
    "mask",
    [
        [],
        [("a", c.WeightRange(-1, 1)), lambda net: net.protect("b", "value")],
        [lambda net: net.allow("a", "b"), lambda net: net.protect("b/in0", "incoming")],
        [lambda net: net.set("a/in0", accepts="sensor"), lambda net: net.set("c", hidden=True)],
        [lambda net: net.add_module("ab", ["a", "b"]), lambda net: net.set("a/in0", input_depth=2)],
    ],
)
def test_slots_are_counted_as_they_would_be_built(mask, monkeypatch) -> None:
    net = build(mask)
    net.connect("a/in0", "a/out0")
    built = search_space(maximal_network(net))
    monkeypatch.setattr(mask_test, "COUNTED_FROM", 0)
    monkeypatch.delattr(mask_test, "maximal_network")
    assert maximal_space(net) == built


def test_a_maximal_network_past_the_limits_is_not_built() -> None:
    net = Network()
    net.constrain(net.everything(), c.NeuronCount(min=1500))
    assert maximal_space(net) == (1500, 1500**2, 0, 1500, 1500**2)
    net.constrain(net.everything(), c.FeedForward())
    assert maximal_space(net) is None


def test_the_maximal_network_obeys_its_mask() -> None:
    mask = [("a", c.FeedForward()), ("b", c.Density(max=0.3)), ("c", c.NeuronCount(max=7))]
    maximal = maximal_network(build(mask), extra_neurons=2)
    assert_obeys(maximal)
    assert len(maximal.neurons) == 24 + 2 + 2 + 1 + 2
    assert len(maximal.find("a/*->a/*")) == 8 * 7 / 2


def test_only_a_motor_that_is_cut_off_for_good_is_unreachable() -> None:
    net = sample_network(density=0)
    net.protect("*/motor", "value")
    net.protect("a/motor", "incoming")
    net.constrain("b", c.PreventConnections())
    net.protect("c")
    net.connect("c/sensor", "c/motor")
    net.constrain("d", c.Density(max=1, unit="synapses"))
    net.connect("d/in0", "d/in0")
    assert list(map(net.label, unreachable_motors(net))) == ["a/motor", "b/motor"]


def test_stress_grows_shrinks_and_counts_refusals() -> None:
    net = sample_network()
    net.constrain(net.everything(), c.NeuronCount(max=26, adapt=False), "few")
    report = stress(net, Variation())
    assert report == stress(net, Variation())
    assert report.largest.neurons == 26
    assert report.smallest.synapses < len(net.synapses) < report.largest.synapses
    assert report.rejections == {"few": report.attempts - report.offspring + report.lost}
    assert "27 neurons" in report.reasons["few"]


def test_stress_reports_a_mask_that_nothing_meets() -> None:
    net = build([("a", c.PreventConnections()), ("a/sensor", c.EnforcePath("a/motor"))])
    report = stress(net, Variation(attempts=2), offspring=4)
    assert (report.attempts, report.lost, report.rejections) == (
        8,
        4,
        {"EnforcePath on [a/sensor]": 8},
    )
