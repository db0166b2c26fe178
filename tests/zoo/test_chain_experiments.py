"""Evolved networks have the property that defines their experiment."""

import pytest
from small_experiments import QUIET

import icone

HEAVY = {"population": 30, "steps": 20, "add_synapse.probability": 0.9, "add_synapse.tries": 8}
HEAVY |= {
    "add_neuron.probability": 0.2,
    "remove_synapse.probability": 0.2,
    "add_bias.probability": 0.5,
}


@pytest.fixture(scope="module", params=["chain-neighbours", "chain-enforced"])
def evolved(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    run = icone.evolve(request.param, folder, generations=6, settings=HEAVY, **QUIET)
    return request.param, [run.network(5, number) for number in range(30)]


def wiring(net):
    """(plate, neuron) at both ends → weight."""
    ends = {id: neuron.name.removeprefix("plate").split("/") for id, neuron in net.neurons.items()}
    ends = {id: (int(plate), name) for id, (plate, name) in ends.items()}
    return {(ends[s.source], ends[s.target]): s.weight for s in net.synapses.values()}


def test_every_plate_is_wired_alike_and_only_the_fixed_links_join_them(evolved):
    for net in evolved[1]:
        synapses = wiring(net)
        turned = {tuple(((p + 1) % 10, n) for p, n in ends): w for ends, w in synapses.items()}
        assert turned == synapses
        links = {(a[1], b[0], b[1]) for a, b in synapses if a[0] == 0 != b[0]}
        assert links == {(f"out{n}", (1, 1, 9, 9)[n], f"in{n}") for n in range(4)}


def test_only_the_enforced_experiment_keeps_a_plate_s_sensor_from_its_own_motors(evolved):
    def has_local_path(net):
        inside = [(a[1], b[1]) for a, b in wiring(net) if a[0] == b[0] == 0]
        reached = ["angle"]
        for name in reached:
            reached += {b for a, b in inside if a == name and b not in reached}
        return bool({"torque", "target"} & set(reached))

    name, networks = evolved
    assert any(map(has_local_path, networks)) == (name == "chain-neighbours")
    if name == "chain-enforced":
        for net in networks:
            assert net.neuron("plate4/target").bias == -10
            assert not net.find("*->*/target") + net.find("*/target->*")
