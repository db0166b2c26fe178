import numpy as np

import icone
from icone.evolution.trials import line_up
from icone.worlds import Rollout
from icone.zoo.humanoid import WalkAhead, champion


def test_the_hardened_walker_gets_going_with_servos_too_weak_for_its_ancestor():
    task = WalkAhead(steps=400, models=[{"world.servo.max_torque": 0.84}])
    nets, seeds = [champion("walker"), champion("hardened")], np.random.SeedSequence(7).spawn(6)
    before, after = Rollout(*line_up(task, nets, seeds)).run().metrics["walked"].reshape(2, -1)
    assert before.min() < 0.1 < after.min()


def test_hardening_frees_the_weights_of_the_clones_but_not_the_structure(tmp_path):
    settings = {"steps": 20, "population": 5, "trials": 1, "validation_trials": 1}
    run = icone.evolve(
        "humanoid-robust",
        tmp_path / "run",
        generations=3,
        settings=settings,
        workers=1,
        report=False,
    )
    net = run.network(2, 1)
    hip, knee = (
        f"{at}_controller/setting->{at}_controller/change" for at in ("ABHL/HipYaw", "ABFL/Knee")
    )
    assert net.synapse(hip).weight != net.synapse(knee).weight
    assert net.synapse(hip).weight == net.synapse(hip.replace("ABHL", "ABHR")).weight
    assert len(net.synapses) in [
        len(start.synapses) for start in icone.load_experiment("humanoid-robust").networks
    ]
