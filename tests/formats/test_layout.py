from itertools import combinations

import numpy as np
import pytest

from icone import Network
from icone.constraints import Chain, Clone, Mirror, RingSymmetry
from icone.formats.layout import layout, short_name
from icone.testing import heavy_variation, sample_network


def overlap(first, second):
    apart, reach = first.centre - second.centre, (first.size + second.size) / 2
    return abs(apart.real) < reach.real and abs(apart.imag) < reach.imag


def within(place, box):
    """Where a place lies in a box, from 0 to 1 along each side."""
    offset = place.centre - box.corner
    return offset.real / box.size.real, offset.imag / box.size.imag


def assert_tidy(net):
    places = layout(net).places
    assert places.keys() == {*net.neurons, *net.modules}
    for id, place in places.items():
        if parent := net.parent(id):
            assert all(-1e-9 <= share <= 1 + 1e-9 for share in within(place, places[parent]))
    for first, second in combinations(places, 2):
        if first not in net.ancestors(second) and second not in net.ancestors(first):
            assert not overlap(places[first], places[second]), (first, second)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_overlaps_in_evolved_networks(seed):
    net, random = sample_network(seed), np.random.default_rng(seed)
    net.add_module("pair", ["c", "d"])
    net.constrain("b", Mirror("a"))
    for _ in range(20):
        net = heavy_variation().vary(net, random).net
    assert_tidy(net)


@pytest.mark.parametrize("count", [1, 2, 3, 12, 13, 90])
def test_any_number_of_hidden_neurons_finds_room(count):
    net = Network()
    net.add_module("m", inputs=3, outputs=1)
    for index in range(count):
        net.add_neuron(f"m/{index}")
    assert_tidy(net)


def test_a_chain_runs_from_left_to_right():
    net = Network()
    net.add_module("m")
    neurons = [net.add_neuron(f"m/{name}") for name in "abcd"]
    net.constrain("m", Chain())
    steps = np.diff([layout(net).places[id].centre for id in neurons])
    assert (steps.real > 0).all()
    assert (steps.imag == 0).all()


@pytest.mark.parametrize(
    ("constraint", "reversed_axes"),
    [
        (Clone("a"), ()),
        (Mirror("a"), (0,)),
        (Mirror("a", layout="vertical"), (1,)),
        (Mirror("a", layout="both"), (0, 1)),
    ],
)
def test_a_copy_takes_its_master_s_arrangement(constraint, reversed_axes):
    net = sample_network()
    net.add_module("a/inner", inputs=2)
    net.constrain("b", constraint)
    places = layout(net).places
    for name in ["sensor", "in0", "out1", "inner/in0"]:
        master, copy = (
            within(places[net.neuron(f"{side}/{name}").id], places[net.module(side).id])
            for side in "ab"
        )
        expected = [1 - x if axis in reversed_axes else x for axis, x in enumerate(master)]
        assert copy == pytest.approx(expected)


def test_a_ring_has_a_large_master_with_its_neighbours_nearest():
    net = Network()
    plates = [net.add_module(f"plate{i}", inputs=1, outputs=1) for i in range(10)]
    net.constrain(plates[1:], Clone(plates[0]))
    net.constrain(plates, RingSymmetry(reach=1))
    net.connect("plate1/out0", "plate0/in0")
    net.connect("plate9/out0", "plate0/in0")
    master, first, *far, last = (layout(net).places[id] for id in plates)
    assert master.scale == 1 > first.scale == last.scale > max(place.scale for place in far)
    assert master.centre.imag > first.centre.imag > max(place.centre.imag for place in far)
    assert_tidy(net)


def test_stored_positions_count_from_their_module_and_the_rest_fill_gaps():
    net = Network()
    outer = net.add_module("outer", position=(-100, 50), size=(400, 300))
    net.add_module("outer/inner", position=(20, 30), size=(200, 100))
    stored = net.add_neuron("outer/inner/stored", position=(50, 60))
    net.add_neuron("outer/inner/on_top_of_it", position=(50, 60))
    for index in range(6):
        net.add_neuron(f"outer/new{index}")
    places = layout(net).places
    assert places[stored].centre == -30 + 140j
    assert (places[outer].corner, places[outer].size) == (-100 + 50j, 400 + 300j)
    assert_tidy(net)


def test_a_new_neuron_stands_alike_in_copies_that_are_laid_out_by_hand():
    net, memory = Network(), {}
    for name, x, y in ("a", 50, 50), ("b", 250, 50), ("c", 100, 150):
        net.add_module(name, position=(400 * len(net.modules), 0), size=(300, 200))
        net.add_neuron(f"{name}/old", position=(x, y))
    net.constrain("b", Mirror("a"))
    net.constrain("c", Clone("a"))
    layout(net, memory)
    net.add_neuron("a/new", position=(100, 150))
    places = layout(net, memory).places
    assert places == layout(net).places
    assert places[net.neuron("b/new").id].centre == 400 + 200 + 150j
    # In c, that place is taken.
    assert_tidy(net)


def test_a_stored_size_holds_its_contents():
    net = sample_network()
    net.set("a", size=(120, 80))
    assert layout(net).places[net.module("a").id].size == 120 + 80j
    assert_tidy(net)


def test_names_in_a_module_stay_distinct():
    net = Network()
    names = ["hip/angle", "knee/angle", "knee/motor"]
    ids = [net.add_neuron(name) for name in names]
    net.add_module("leg", names)
    assert [short_name(net, id) for id in ids] == ["hip/angle", "knee/angle", "motor"]
