from importlib.resources import files

import numpy as np
import pytest
from worlds.planar.scenes import FLOOR, MENAGERIE, Neighbours, both, planar, run, scene
from worlds.small_worlds import seeds

from icone.worlds import Rollout
from icone.zoo.chain import ClosedChain, Rolling

GYMNASIUM = ["hopper", "walker2d", "half_cheetah"]
ARRAYS = ("joint_positions", "joint_velocities", "body_positions", "body_rotations")
GAITS = [
    [[-0.4, 0.1, 6.0, -5.5], [6.5, -0.7, -2.7, 3.9]],
    [[0.9, 0.2, 4.5, 1.9], [6.8, 2.7, 5.1, 0.0]],
    [[-0.3, 0.6, 1.9, -2.3], [5.8, 0.4, -1.6, 0.3]],
]


def gymnasium_model(name):
    return files("gymnasium") / "envs/mujoco/assets" / f"{name}.xml"


def errors_of_one_step(source, rows, steps, prepare=lambda engine: None, period=0.004):
    """From states of a planar run with random commands, one step on both: name → [rows, ...]."""
    leader, ours, theirs = engines = planar(source, rows, period), *both(source, rows, period)
    commands = np.random.default_rng(0).uniform(-1, 1, leader.commands.shape)
    for engine in engines:
        prepare(engine)
        engine.commands[:] = commands
    positions, velocities = run(leader, steps)
    moments = np.linspace(0, steps - 1, rows).astype(int), np.arange(rows)
    for engine in (ours, theirs):
        engine.joint_positions[:], engine.joint_velocities[:] = (
            positions[moments],
            velocities[moments],
        )
        run(engine, 1)
    errors = {}
    for name in (*ARRAYS, "readings"):
        got, wanted = getattr(ours, name), getattr(theirs, name)
        errors[name] = (np.abs(got - wanted) / (1 + np.abs(wanted))).reshape(rows, -1).max(axis=1)
    errors["velocity"] = np.abs(np.subtract(ours.velocity(1), theirs.velocity(1))).max(axis=(0, 2))
    return errors, theirs


def assert_close(errors):
    """Near a corner the engines may pick different contacts, so a few states may differ more."""
    for name, error in errors.items():
        assert np.quantile(error, 0.9) < (0.05 if name == "readings" else 0.005), name


def test_all_features_take_mujocos_step():
    errors, theirs = errors_of_one_step(MENAGERIE, 200, 400)
    assert theirs.contact_forces[:, 2:5].any(axis=(0, 2)).all(), "thigh, shin and wheel"
    assert np.ptp(theirs.readings[:, 9]) > 10, "the touch sensor"
    assert_close(errors)


@pytest.mark.parametrize(
    "field",
    [
        *("geom_pos", "geom_size", "geom_friction", "site_pos", "body_pos", "body_ipos"),
        *("body_mass", "body_inertia", "jnt_pos", "jnt_range", "jnt_stiffness", "qpos_spring"),
        *("dof_damping", "dof_armature", "eq_data", "actuator_gainprm", "actuator_biasprm"),
        *("actuator_gear", "actuator_ctrlrange", "actuator_forcerange"),
    ],
)
def test_a_varied_field_acts_as_in_mujoco(field):
    def prepare(engine):
        values = engine.vary(field)
        if field == "jnt_pos":
            values[:, 1:, 0] += 0.02
        # MuJoCo's bounds for collisions would not follow shapes that grow.
        values *= np.linspace(0.6, 0.9, 48).reshape(-1, *[1] * (values.ndim - 1))

    errors, varied = errors_of_one_step(MENAGERIE, 48, 150, prepare)
    assert_close(errors)
    _, plain = errors_of_one_step(MENAGERIE, 48, 150)
    assert np.abs(varied.readings - plain.readings).max() > 0.1


SHAPES = {
    "box": 'type="box" size=".1 .1 .03"',
    "capsule": 'type="capsule" size=".03 .1" zaxis="1 0 0"',
    "sphere": 'size=".05"',
    "log": 'type="capsule" size=".05 .08" zaxis="0 1 0"',
}


@pytest.mark.parametrize("lower", SHAPES)
@pytest.mark.parametrize("upper", SHAPES)
def test_shapes_fall_on_each_other_as_in_mujoco(lower, upper):
    joints = '<joint type="slide" axis="1 0 0"/><joint type="slide"/><joint axis="0 1 0"/>'
    falling = f'<body name="upper" pos="0 0 .3">{joints}<geom {SHAPES[upper]}/></body>'
    source = scene(f"<geom {SHAPES[lower]}/>{falling}")
    engines = both(source, 60)
    starts = np.random.default_rng(0).uniform([-0.15, 0, -1.5], [0.15, 0, 1.5], (60, 3))
    for engine in engines:
        engine.joint_positions[:] = starts
    ours, theirs = (next(run(engine, 28))[-1] for engine in engines)
    assert np.count_nonzero(theirs[:, 1] > -0.37) > 20, "these were stopped"
    assert np.quantile(np.abs(ours - theirs).max(axis=1), 0.9) < 0.02


def test_contacts_are_filtered_as_in_mujoco():
    ball = '<body name="{}" pos="{}"><freejoint/><geom size=".1" {}/></body>'
    balls = [
        ("solid", "0 0 .1", ""),
        ("excluded", "0 0 .35", ""),
        ("beside", "0 .3 .4", ""),
        ("ghost", "0 0 .6", 'contype="2" conaffinity="2"'),
    ]
    exclude = '<contact><exclude body1="solid" body2="excluded"/></contact>'
    source = scene(FLOOR + "".join(ball.format(*each) for each in balls), rest=exclude)
    ours, theirs = (next(run(engine, 100))[-1, 0, 2::7] for engine in both(source))
    assert ours[:3] == pytest.approx(0.1, abs=0.001)
    assert ours == pytest.approx(theirs, abs=1e-3)


@pytest.mark.parametrize("name", GYMNASIUM)
def test_gymnasiums_models_fly_as_in_mujoco(name):
    engines = both(gymnasium_model(name), 8, 0.02)
    random = np.random.default_rng(0)
    speeds = random.normal(0, 2, engines[0].joint_velocities.shape)
    commands = random.uniform(-0.05, 0.05, engines[0].commands.shape)
    for engine in engines:
        engine.joint_positions[:, 1] += 10
        engine.joint_velocities[:], engine.commands[:] = speeds, commands
    ours, theirs = (next(run(engine, 50)) for engine in engines)
    assert ours == pytest.approx(theirs, abs=0.005)


@pytest.mark.parametrize("name", GYMNASIUM)
def test_gymnasiums_models_meet_the_ground_as_in_mujoco(name):
    errors, theirs = errors_of_one_step(gymnasium_model(name), 64, 500)
    assert theirs.contact_forces.any(axis=(1, 2)).mean() > 0.3
    assert_close(errors)


@pytest.mark.parametrize(("hurdles", "steps", "beyond"), [(False, 1000, 3), (True, 1300, 4.3)])
def test_fixed_gaits_cover_mujocos_distance(hurdles, steps, beyond):
    trials, weights = 4, np.repeat(GAITS, 4, axis=0)
    ours, theirs = (
        Rollout(
            Rolling(hurdles=hurdles, steps=steps, engine=engine),
            Neighbours(weights),
            seeds(*range(trials)) * len(GAITS),
        )
        .run()
        .metrics["distance"]
        .reshape(-1, trials)
        .mean(axis=1)
        for engine in ("planar", "mujoco")
    )
    assert theirs.min() > beyond
    assert ours == pytest.approx(theirs, rel=0.1)


def test_the_mixed_chain_senses_what_it_does_in_mujoco():
    chain = ClosedChain.mixed(
        sensors=["angle", "force", "acceleration", "gyroscope"], start_noise=0.001
    )

    class Slack:
        def step(self, sensors, active):
            return np.tile([-0.1, 0.5], (len(sensors), 15))

    rollouts = [
        Rollout(Rolling(chain, steps=60, engine=e), Slack(), seeds(0, 1))
        for e in ("planar", "mujoco")
    ]
    for rollout in rollouts:
        rollout.run()
    ours, theirs = (rollout.trials.sensors for rollout in rollouts)
    assert ours == pytest.approx(theirs, abs=0.02)


def test_a_push_between_steps_acts_as_in_mujoco():
    ours, theirs = engines = both(MENAGERIE)
    for engine in engines:
        run(engine, 5)
        engine.joint_velocities[:, 0] += 2
        engine.step(np.ones(1, bool))
    assert ours.joint_positions[0, 0] > 0.015
    assert ours.joint_positions == pytest.approx(theirs.joint_positions, abs=1e-3)
