import numpy as np
import pytest

import icone
from icone.evolution.carrying import carried
from icone.evolution.strategies.completion import completed
from icone.evolution.strategies.parameters import parameters
from icone.evolution.trials import line_up
from icone.worlds import Rollout
from icone.zoo.humanoid import Arena, March, Marching, WalkAhead, Walking, champion

SEEDS = np.random.SeedSequence(7).spawn(2)
VARIANTS = [{"drive": drive} for drive in ("feet", "gyroscope", "oscillator")]


def filled(name, **settings):
    """With every synapse that the mask allows, and random values."""
    experiment = icone.load_experiment(name, settings)
    net = completed(experiment.networks[0])
    free = parameters(net, experiment.variation, None)
    random = np.random.default_rng(1)
    for id, value in free.at(random.normal(free.values, free.deviations)).items():
        net.set_value(id, value)
    icone.resolve(net)
    return net


def board(net, neuron):
    (name,) = [
        net.label(m)
        for m in net.ancestors(neuron)
        if "board" in getattr(net.modules.get(m), "tags", ())
    ]
    return name


@pytest.mark.parametrize(
    ("name", "settings"),
    [("humanoid-march", s) for s in ({}, *VARIANTS, {"high_steps": True, "drive": "feet"})]
    + [("humanoid-walk", {})],
)
def test_the_fullest_network_fits_the_boards_and_their_bus(name, settings):
    net = filled(name, **settings)
    homes = {id: board(net, id) for id in net.neurons}
    assert max(list(homes.values()).count(home) for home in homes.values()) <= 20
    crossing = [s for s in net.synapses.values() if homes[s.source] != homes[s.target]]
    read = [homes[source] for source in {synapse.source for synapse in crossing}]
    assert 0 < max(map(read.count, read)) <= 4
    if settings.get("drive") != "feet":
        for synapse in crossing:  # The bus takes a step.
            source, target = (net.neurons[end].tags.get("level", 0) for end in synapse[1:3])
            assert source >= target


def test_a_mirrored_sway_gives_the_mirrored_motion():
    net, motions = filled("humanoid-walk"), []
    for sign in 1, -1:
        controller = icone.Controller(net)
        sway = [0.1 * sign * (net.label(id) == "/ABML/AccelAxis2") for id in controller.sensors]
        motors = [controller.step(sway).copy() for _ in range(20)][-1]
        motions.append(dict(zip(map(net.label, controller.motors), motors, strict=True)))
    for joint in "HipPitch", "HipYaw", "Knee", "AnkleYaw", "AnklePitch", "ShoulderYaw":
        left, right = (f"/{side}/{joint}/DesiredAngle" for side in ("Left", "Right"))
        assert motions[0][left] == pytest.approx(-motions[1][right])
        assert motions[0][left] != pytest.approx(motions[1][left])


@pytest.mark.parametrize(
    ("objective", "factor"),
    [(Marching(), 1), (Walking(sigma=2), 0.2), (Walking(enough=0.05), 0.05)],
)
def test_the_fitness_sums_the_footsteps_that_another_follows(objective, factor):
    trials = Rollout(March(March().world.but(start_noise=0), objective), None, SEEDS[:1]).trials
    start = trials.body_positions
    trials.physics.engine.body_positions = places = start.copy()
    left, right, head = (
        places[:, trials.body(n).index] for n in ("Left/Foot", "Right/Foot", "Head")
    )
    # Left for 4 steps and up to 20 mm, with a twitch of the right that is too low to count.
    for trials.step, gap in enumerate([0.004, 0.006, 0.02, -0.004, 0.01, -0.008, 0.0, 0.5]):
        places[:] = np.add(start, (0.1, 0, 0))
        head[:, 0] += 1  # thrown ahead, which does not count
        (left if gap > 0 else right)[:, 2] += abs(gap)
        objective.step(trials)
    assert trials.fitness[0] == pytest.approx(factor * (5 * (0.02 + 0.008) + 0.04 + 0.02))
    assert trials.metrics["footsteps"][0] == 3


def outcome(task, net):
    return Rollout(*line_up(task, [net], SEEDS)).run()


def test_the_marcher_marches_but_not_without_its_accelerometer():
    task, marcher = March(steps=1000), champion("marcher")
    assert (outcome(task, marcher).metrics["marched"] >= 20).all()
    marcher.set_value(marcher.synapse("/ABML/AccelAxis2->ABML/filter/out").id, 0.0)
    assert (outcome(task, marcher).metrics["footsteps"] <= 1).all()


def test_the_walker_covers_a_metre():
    assert outcome(WalkAhead(steps=1500), champion("walker")).metrics["walked"].max() >= 1


def test_a_barrier_ends_the_trial():
    task = WalkAhead(WalkAhead().world.but(arena=Arena(ahead=0.2)))
    stopped = outcome(task, champion("walker"))
    assert (stopped.steps < 1000).all()
    assert not stopped.metrics["walked"].any()
    assert stopped.metrics["distance"] == pytest.approx(0.1, abs=0.1)


def test_another_marcher_inherits_nothing_from_the_shipped_one():
    own = icone.load_experiment("humanoid-march").networks[0]
    started = carried(own, icone.load_experiment("humanoid-walk").networks[0])
    assert not started.find("ABML/upper/*->*_controller/change")
