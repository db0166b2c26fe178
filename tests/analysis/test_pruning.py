"""Pruning removes what does not matter, and nothing that the fitness or the mask needs."""

import numpy as np
import pytest
from built_controllers import Relay, relay

import icone
from icone.analysis.pruning import prune_network
from icone.constraints import EnforcePath


def labels(net):
    return {net.label(id) for id in net.synapses}


def both_cells(*kinds):
    return {f"cell{i}/{kind}->cell{i}/voice" for i in range(2) for kind in kinds}


def test_noise_dead_ends_and_needless_biases_go_with_their_copies():
    net = relay(eye=1.1, nose=0.02)
    net.add_neuron("cell0/spare", bias=0.3)
    net.connect("cell0/eye", "cell0/spare")
    net.set("cell0/voice", bias=0.001)
    before = net.copy()
    pruned = prune_network(Relay(), net)
    assert labels(pruned.network) == both_cells("eye")
    assert (pruned.original_size, pruned.size) == ((10, 6, 4), (8, 2, 0))
    assert net == before
    assert pruned.network.constraints.keys() == net.constraints.keys()
    icone.resolve(resolved := pruned.network.copy(), full=True)
    assert resolved == pruned.network


def test_of_two_that_can_stand_in_for_each_other_one_stays():
    class Sign(Relay):
        def step(self, trials):
            trials.fitness += np.sign(trials.motors[:, 0] * trials.sensors[:, 0])
            trials.sensors[:] = np.sign(np.sin(trials.state["phase"] + 0.15 * trials.step))[:, None]

    kept = labels(prune_network(Sign(), relay(eye=1.0, ear=1.0)).network)
    assert kept in (both_cells("eye"), both_cells("ear"))


@pytest.mark.parametrize(("tolerance", "kept"), [(0.02, ["eye", "ear"]), (0.3, ["eye"])])
def test_the_tolerance_is_a_share_of_the_gain_over_idling(tolerance, kept):
    pruned = prune_network(Relay(), relay(eye=0.85, ear=1.0), tolerance=tolerance)
    assert labels(pruned.network) == both_cells(*kept)
    gain = pruned.original_fitness - pruned.idle_fitness
    assert pruned.original_fitness - pruned.fitness <= tolerance * gain


def test_what_the_mask_protects_or_demands_stays():
    net = relay(eye=1.1, ear=0.0, nose=0.0)
    net.protect("cell0/ear->cell0/voice", "existence")
    net.constrain("cell0/nose", EnforcePath("cell0/voice"))
    assert labels(prune_network(Relay(), net).network) == both_cells("eye", "ear", "nose")


def test_a_removal_that_only_the_choosing_trials_allow_is_taken_back():
    class Rare(Relay):
        def step(self, trials):
            # Only the confirming sets are large enough to have these trials.
            rare = np.array([seed.spawn_key[-1] >= 5 for seed in trials.seeds])
            trials.fitness += np.where(rare, trials.motors[:, 0], 0)

    net = relay()
    net.set("cell0/voice", bias=1.0)
    pruned = prune_network(Rare(), net, trials=5)
    assert pruned.network.neuron("cell0/voice").bias == 1.0
    assert pruned.fitness == pruned.original_fitness > 0


@pytest.mark.parametrize("wrong", [{"tolerance": 5}, {"trials": 0}, {"seed": -1}])
def test_bad_values_are_named(wrong):
    with pytest.raises(icone.IconeError, match=next(iter(wrong))):
        prune_network(Relay(), relay(eye=1.0), **wrong)
