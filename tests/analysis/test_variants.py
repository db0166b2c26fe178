"""One controller always lands in one class, and controllers built to differ in different ones."""

import math

import numpy as np
import pytest
from built_controllers import Relay, leaning, relaxing, relay, ring
from recordings import RED, recording

import icone
from icone.analysis.variants import (
    DESCRIPTORS,
    Descriptor,
    Profile,
    classify,
    differences,
    motion,
    profile_network,
)
from icone.analysis.variants.classes import novel
from icone.analysis.variants.exclusion import exclude
from icone.network import may_connect
from icone.worlds import Goal


def sluggish():
    """The relaxing ring, with joints that are too stiff to move quickly."""
    task, net = relaxing()
    return task.but(world=task.world.but(damping=0.25)), net


def members(profiles, *descriptors):
    return sorted(sorted(m.name for m in v.members) for v in classify(profiles, *descriptors))


@pytest.fixture(scope="module")
def rings():
    built = {"relaxing": relaxing(), "leaning": leaning(), "sluggish": sluggish()}
    return {
        name: [profile_network(task, net, name, trials=2, seed=seed) for seed in range(3)]
        for name, (task, net) in built.items()
    }


def test_repeated_trials_share_a_class_and_built_differences_do_not(rings):
    profiles = [profile for repeats in rings.values() for profile in repeats]
    assert len({profile.fitness for profile in profiles}) > len(rings)
    assert members(profiles) == [[name] * 3 for name in sorted(rings)]


def test_lesions_find_what_a_ring_was_built_to_use(rings):
    (relaxed,), (leant,) = classify(rings["relaxing"]), classify(rings["leaning"])
    assert relaxed.describe() == "sensors: angle; pathways: plate to next plate; motors: torque"
    assert leant.describe() == "sensors: gyroscope; pathways: none; motors: target"
    assert "roundness" in differences(relaxed.typical, leant.typical)


def test_the_same_wiring_differs_by_behaviour_alone(rings):
    found = differences(rings["relaxing"][0], rings["sluggish"][0])
    assert "speed" in found
    assert set(found) <= DESCRIPTORS.keys()


def test_one_principle_on_another_robot_is_one_class(rings):
    assert not differences(rings["leaning"][0], profile_network(*leaning(plates=12), trials=2))


def test_a_ring_that_does_not_roll_forms_no_variant():
    task, net = ring(10)
    failed = profile_network(task, net, require=task.least_goals, trials=2)
    assert failed.failure == "reaches zone >= 1 in 0 of 2 trials"
    assert classify([failed]) == []


def test_a_signal_task_is_sorted_by_use_and_not_by_wiring():
    built = {"eye": relay(eye=1.1), "eye and idle nose": relay(eye=1.0, nose=0.01)}
    built |= {"ear": relay(ear=5.0), "nose": relay(nose=1.0), "nothing": relay()}
    profiles = [profile_network(Relay(), net, name) for name, net in built.items()]
    assert members(profiles) == [["ear"], ["eye", "eye and idle nose"]]


def test_a_sensor_that_serves_only_as_a_bias_is_not_needed():
    class Steady(Relay):
        def step(self, trials):
            super().step(trials)
            trials.sensors[:, 2::3] = -1

    net = relay(eye=1.1, nose=2.0)
    net.set("cell0/voice", bias=2.0)
    uses = profile_network(Steady(), net).uses
    assert uses["sensor nose"] < 0.05 < 0.9 < uses["sensor eye"]


def test_a_descriptor_of_ones_own_splits_a_class():
    loudness = Descriptor(lambda seen, trial: seen.motors[:, trial].max(), 0.1)
    own = {**DESCRIPTORS, "loudness": loudness}
    profiles = [profile_network(Relay(), relay(eye=w), str(w), descriptors=own) for w in (0.7, 1.2)]
    assert (len(members(profiles)), len(members(profiles, own))) == (1, 2)


def test_no_two_members_differ_whatever_the_order():
    random = np.random.default_rng(1)
    profiles = [
        Profile(str(n), 0.0, "", {"roundness": random.random()}, {"sensor a": random.random()})
        for n in range(40)
    ]
    variants = classify(profiles)
    assert not any(differences(a, b) for v in variants for a in v.members for b in v.members)
    assert 4 <= len(variants) <= 14
    assert members(profiles[::-1]) == members(profiles)


def test_a_class_next_to_a_known_controller_is_not_novel():
    known, near, far = (Profile(str(r), 0.0, "", {"roundness": r}) for r in (0.1, 0.3, 0.9))
    assert [v.members for v in novel(classify([near, far]), [known])] == [[far]]


def test_shape_and_speed_are_measured_as_defined():
    def wheel(radii, squash=1.0):
        angles = np.arange(len(radii)) * 2 * np.pi / len(radii)
        places = np.stack([radii * np.cos(angles), 0 * angles, squash * radii * np.sin(angles)], 1)
        return recording([("sphere", (1e-4, 0, 0), at, RED) for at in places], velocity=(3, 0, 0))

    circle, oval, star = wheel(np.ones(12)), wheel(np.ones(12), 0.4), wheel(np.tile([1, 0.5], 6))
    measured = [
        [f(s, 0) for s in (circle, oval, star)] for f in (motion.roundness, motion.ruggedness)
    ]
    np.testing.assert_allclose(measured, [[1, 0.4, 1], [0, 0, 1 / 3]], atol=0.01)
    assert (motion.speed(circle, 0), motion.surge(circle, 0)) == pytest.approx((1.5, 0), abs=0.01)
    assert motion.rhythm(recording((), frames=2000), 0) == pytest.approx(7 / math.tau, rel=0.05)


@pytest.mark.parametrize(
    ("use", "closed", "still_open"),
    [
        ("sensor angle", ("plate0/angle", "plate0/target"), ("plate0/force", "plate0/target")),
        ("motor torque", ("plate0/force", "plate0/torque"), ("plate0/force", "plate0/target")),
        (
            "pathway plate to next plate",
            ("plate9/out0", "plate0/in0"),
            ("plate1/out0", "plate0/in0"),
        ),
    ],
)
def test_an_exclusion_closes_its_use_and_no_other(use, closed, still_open):
    task, net = relaxing()
    narrower = exclude(task, net, use)

    def allowed(net, ends):
        return not isinstance(may_connect(net, *(net.neuron(end).id for end in ends)), str)

    assert allowed(net, closed)
    assert (allowed(narrower, closed), allowed(narrower, still_open)) == (False, True)
    assert (len(net.synapses), len(narrower.synapses)) == (10, 0)


def test_mistakes_are_named():
    with pytest.raises(icone.IconeError, match="valid: sensor eye"):
        exclude(Relay(), relay(), "sensor eyes")
    with pytest.raises(icone.IconeError, match="unknown metric 'far'"):
        profile_network(Relay(), relay(), require=[Goal.parse("far>=1")])
    with pytest.raises(icone.IconeError, match="resolution cannot be 1"):
        Descriptor(motion.speed, 1, ratio=True)
