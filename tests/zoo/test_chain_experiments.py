"""Evolved networks have the property that defines their experiment."""

import functools
import math

import numpy as np
import pytest
from zoo.chain_wiring import MOTORS, links, places, reached, repeats, sensors_read, wiring

import icone
from icone.evolution.loop import Evolution
from icone.evolution.workers import Workers

HEAVY = {
    "strategy": "tournament",
    "population": 6,
    "steps": 5,
    "validation_trials": 1,
    "add_synapse.probability": 0.9,
    "add_synapse.tries": 12,
    "add_neuron.probability": 0.3,
    "add_bias.probability": 0.5,
    "remove_neuron.probability": 0.1,
    "remove_synapse.probability": 0.2,
    "change_weight.probability": 0.5,
    "change_weight.deviation": 3.0,
}
ACCELERATION = {"acceleration_x", "acceleration_y"}
ALL_SENSORS = {"angle", "force", "acceleration_z", *ACCELERATION}
ALL_SENSORS |= {f"gyroscope_{axis}" for axis in "xyz"}
PORTS = [(f"out{n}", f"in{n}") for n in range(4)]


@functools.cache
def evolved(name, **settings):
    """The last three of five generations, under heavy mutation."""
    evolution = Evolution(icone.load_experiment(f"chain-{name}", HEAVY | settings), 1, Workers())
    generations = [evolution.begin()() for _ in range(5)]
    return [each.net for generation in generations[2:] for each in generation.individuals]


def links_from_plate_0(net):
    return {(a[1], b[1], b[0]) for a, b in links(net) if a[0] == 0}


def has_local_path(net):
    inside = [(a, b) for a, b in wiring(net) if a[0] == b[0] == 0]
    return any(name in MOTORS for _, name in reached(inside, (0, "angle")))


@pytest.mark.parametrize(
    ("name", "period", "plates", "hurdles", "sensors"),
    [
        ("isolated", 1, 10, False, {"angle"}),
        ("neighbours", 1, 10, False, {"angle"}),
        ("enforced", 1, 10, True, {"angle"}),
        ("second-neighbour", 1, 12, True, {"angle"}),
        ("symmetric", 1, 10, True, ACCELERATION),
        ("mixed", 3, 15, True, ALL_SENSORS),
        ("gyro", 3, 15, True, {"gyroscope_x"}),
        ("oscillator", 1, 10, True, {"angle", *ACCELERATION}),
        ("token", 1, 10, True, set()),
        ("column", 1, 10, True, ACCELERATION),
        ("m1", 1, 10, True, ALL_SENSORS),
        ("m2", 3, 15, True, ALL_SENSORS),
    ],
)
def test_plates_are_alike_and_read_only_their_experiment_s_sensors(
    name, period, plates, hurdles, sensors
):
    experiment = icone.load_experiment(f"chain-{name}")
    world, start = experiment.task.world, experiment.networks[0]
    assert (world.plates, world.track.hurdles) == (plates, hurdles)
    assert all(repeats(net, period) for net in evolved(name))
    assert set().union(*map(sensors_read, evolved(name))) == sensors
    assert any(len(net.neurons) > len(start.neurons) for net in evolved(name))


def test_without_a_mask_plates_differ_and_sensors_reach_any_motor_directly():
    for net in evolved("unconstrained"):
        assert not repeats(net, 1)
        assert any(a[1] == "angle" and b[1] in MOTORS for a, b in links(net))


def test_isolated_plates_have_no_synapse_between_them():
    assert not any(map(links, evolved("isolated")))
    assert any(map(has_local_path, evolved("isolated")))


@pytest.mark.parametrize(
    ("name", "partners"),
    [("neighbours", (1, 9)), ("enforced", (1, 9)), ("second-neighbour", (2, 10))],
)
def test_only_the_four_fixed_links_leave_a_plate(name, partners):
    expected = {(*ports, partners[n // 2]) for n, ports in enumerate(PORTS)}
    assert all(links_from_plate_0(net) == expected for net in evolved(name))


@pytest.mark.parametrize("variant", [1, 2, 3, 4])
def test_no_path_within_an_enforced_plate_leads_from_its_sensor_to_its_motors(variant):
    assert any(map(has_local_path, evolved("neighbours")))
    networks = evolved("enforced", variant=variant)
    fixed, driven = ("torque", "target") if variant == 1 else ("target", "torque")
    assert not any(map(has_local_path, networks))
    assert any(b == (0, driven) for net in networks for _, b in wiring(net))
    assert not any(fixed in (a[1], b[1]) for net in networks for a, b in wiring(net))
    biases = {net.neuron(f"plate4/{fixed}").bias for net in networks}
    if variant == 1:
        assert min(biases) >= 0
    else:
        degrees = [np.interp(math.tanh(bias), [-1, 1], [-120, 45]) for bias in biases]
        assert degrees == pytest.approx([{2: 0, 3: -120, 4: 45}[variant]], abs=1e-3)


def test_second_neighbours_form_two_separate_circuits():
    for net in evolved("second-neighbour"):
        both_ways = [pair for a, b in wiring(net) for pair in [(a[0], b[0]), (b[0], a[0])]]
        assert reached(both_ways, 0) == set(range(0, 12, 2))
        assert reached(both_ways, 1) == set(range(1, 12, 2))


@pytest.mark.parametrize("name", ["symmetric", "m1", "m2"])
def test_free_links_reach_far_plates_through_their_interfaces(name):
    found = [link for net in evolved(name) for link in links(net)]
    assert all(a[1].startswith("out") and b[1].startswith("in") for a, b in found)
    assert len({b[0] for a, b in found if a[0] == 0}) > 5


@pytest.mark.parametrize("name", ["mixed", "gyro"])
def test_unequal_plates_are_wired_differently_and_have_one_link_to_each_neighbour(name):
    expected = {((p, "out0"), ((p + 1) % 15, "in0")) for p in range(15)}
    expected |= {(((p + 1) % 15, "out1"), (p, "in1")) for p in range(15)}
    assert all(set(links(net)) == expected and not repeats(net, 1) for net in evolved(name))


def test_each_gyroscope_reaches_all_motors_of_its_triplet():
    for net in evolved("gyro"):
        for plate in range(2, 15, 3):
            triplet = {((plate + side) % 15, motor) for side in (-1, 0, 1) for motor in MOTORS}
            assert triplet <= reached(wiring(net), (plate, "gyroscope_x"))


def test_every_path_from_a_sensor_to_a_motor_passes_an_oscillator():
    def motors_reached(synapses):
        sensors = [(0, name) for name in ("angle", *ACCELERATION)]
        return [name for _, name in reached(synapses, *sensors) if name in MOTORS]

    networks = evolved("oscillator")
    assert any(motors_reached(wiring(net)) for net in networks)
    for net in networks:
        around = [(a, b) for a, b in wiring(net) if not b[1].startswith("oscillator/")]
        assert not motors_reached(around)
        assert wiring(net)[(0, "oscillator/sine"), (0, "oscillator/sine")] == 1.05


def test_tokens_travel_around_the_ring_at_the_evolved_speed():
    speeds = set()
    for net in evolved("token"):
        synapses = wiring(net)
        speed = synapses[(0, "relay/token"), (1, "relay/output")]
        assert 0.005 <= speed <= 0.2
        assert synapses[(0, "relay/token"), (0, "relay/output")] == -speed
        for (a, b), weight in synapses.items():
            if b[1].startswith("relay/"):
                assert a[1].startswith("relay/") or (a[1] == "spike/out" and 0 <= weight <= 10)
            elif a[1].startswith(("relay/", "spike/")) and b[0] is not None:
                assert a == (b[0], "relay/output")
        speeds.add(speed)
    assert len(speeds) > 1

    net = icone.load_experiment("chain-token").networks[0]
    net.connect("spike/out", "plate3/relay/token", 5.0)
    controller, holders = icone.Controller(net), []
    tokens = [net.neuron(f"plate{plate}/relay/token").id for plate in range(10)]
    for _ in range(230):
        controller.step([])
        holders.append(max(range(10), key=lambda plate: controller.outputs[tokens[plate]]))
    order = [
        plate for plate, before in zip(holders[6:], holders[5:], strict=False) if plate != before
    ]
    assert order[:10] == [4, 5, 6, 7, 8, 9, 0, 1, 2, 3]


def test_the_column_only_excites_and_neighbours_only_inhibit_it():
    def part(end):
        return "motors" if end[1] in MOTORS else end[1].rpartition("/")[0] or "sensors"

    free = {("sensors", "input"), ("sensors", "to_previous"), ("sensors", "to_next")}
    free |= {("to_next", "from_previous"), ("to_previous", "from_next")}
    free |= {("output", "motors"), ("motors", "motors")}
    inhibiting = {("from_previous", "controller"), ("from_next", "controller")}
    exciting, seen = {("input", "controller"), ("controller", "output")}, set()
    for net in evolved("column"):
        assert all(net.neurons[id].transfer.bounds == (0, 1) for id in places(net))
        synapses = wiring(net)
        for (a, b), weight in synapses.items():
            seen.add(parts := (part(a), part(b)))
            if parts in inhibiting:
                assert -10 <= weight <= 0
            elif parts not in free:
                assert parts in exciting or parts[0] == parts[1]
                assert 0 <= weight <= 10
        inner = [(a, b) for a, b in synapses if part(a) == part(b) == "controller" and a[0] == 0]
        assert not any(a in reached(inner, a) for a, _ in inner)
    assert seen >= free | inhibiting | exciting | {("controller", "controller")}
