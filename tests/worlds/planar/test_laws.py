import numpy as np
import pytest
from worlds.planar.scenes import FLOOR, Neighbours, planar, run, scene
from worlds.small_worlds import seeds

from icone.worlds import record
from icone.zoo.chain import ClosedChain, Rolling, Track

G = 9.81


def bob(inner=""):
    inertial = '<inertial pos="0 0 -.5" mass="1" diaginertia=".01 .01 .01"/>'
    return f'<body pos="0 0 -.5"><joint axis="0 1 0"/>{inertial}{inner}</body>'


def test_a_pendulum_has_the_period_of_its_formula():
    engine = planar(scene(bob()))
    engine.joint_positions[:] = swing = 0.2
    angles, _ = run(engine, 1000)
    angles = angles[:, 0, 0]
    falls = np.flatnonzero((angles[:-1] > 0) & (angles[1:] <= 0))
    times = 0.01 * (falls + angles[falls] / (angles[falls] - angles[falls + 1]))
    period = 2 * np.pi * np.sqrt((0.01 + 0.5**2) / (G * 0.5)) * (1 + swing**2 / 16)
    assert np.diff(times) == pytest.approx(period, rel=1e-4)


@pytest.mark.parametrize(("integrator", "share"), [("RK4", 1e-4), ("Euler", 0.03)])
def test_a_double_pendulum_keeps_its_energy(integrator, share):
    engine = planar(scene(bob(bob()), f'timestep=".001" integrator="{integrator}"'))
    engine.joint_positions[:] = 1.2, 0.5
    (a, b), (u, v) = (np.cumsum(joints[:, 0], axis=1).T for joints in run(engine, 300))
    kinetic = 0.5 * (0.25 * (2 * u**2 + v**2 + 2 * u * v * np.cos(a - b)) + 0.01 * (u**2 + v**2))
    energy = kinetic + G * 0.5 * (3 - 2 * np.cos(a) - np.cos(b))
    assert kinetic.max() > 0.8 * energy[0]
    assert energy == pytest.approx(G * 0.5 * (3 - 2 * np.cos(1.2) - np.cos(1.7)), rel=share)


@pytest.mark.parametrize(
    "ground", ['type="plane" size="0 0 1"', 'type="box" size="9 1 .1" pos="0 0 -.1"']
)
def test_a_box_slides_on_a_slope_as_coulomb_says(ground):
    slope, frictions = np.radians(30), np.array([0.1, 0.3, 0.5, 0.7])
    box = '<body pos="0 0 .0199"><freejoint/><geom type="box" size=".2 .1 .02"/></body>'
    engine = planar(scene(f'<frame euler="0 30 0"><geom {ground}/>{box}</frame>'), rows=4)
    engine.vary("geom_friction")[..., 0] = frictions[:, None]
    positions, _ = run(engine, 100)
    slid = (positions[-1, :, 0] - engine.model.qpos0[0]) / np.cos(slope)
    expected = 0.5 * G * np.maximum(np.sin(slope) - frictions * np.cos(slope), 0)
    assert slid == pytest.approx(expected, rel=0.02, abs=0.005)


def test_a_stack_at_rest_presses_with_its_weight():
    cube = 'type="box" size=".1 .1 .1"'
    box = '<body name="{}" pos="0 0 {}"><freejoint/><geom {} mass="{}"/></body>'
    table = '<body name="table"><geom type="box" size="1 1 .1" pos="0 0 .1"/></body>'
    engine = planar(
        scene(FLOOR + table + box.format("low", 0.3, cube, 2) + box.format("top", 0.5, cube, 1))
    )
    run(engine, 100)
    assert engine.contact_forces[0] == pytest.approx(np.outer([-3, 2, 1], [0, 0, G]), abs=0.02)


def test_no_controller_gets_a_plate_through_a_thin_wall():
    track = Track(run_up=0.25, bars=((0.05, 1.0, 0.6),))
    weights = np.random.default_rng(0).normal(0, 8, (128, 2, 4))
    weights[::2, 1] = 9, 0, 0, 0
    task = Rolling(ClosedChain(track=track), steps=500, engine="planar")
    outcome, recording = record(task, Neighbours(weights), seeds(*range(128)))
    moving = ~recording.geom_static
    centres, axes = recording.geom_positions[:, :, moving], recording.geom_rotations[:, :, moving]
    reach = np.abs(axes[..., 0, :]) @ [0.05, 0.1, 0.005]
    depths = (centres[..., 0] + reach).max(axis=(0, 2)) - 0.25
    assert not outcome.failed.any()
    assert np.count_nonzero(depths > 0) > 30
    assert depths.max() < 0.025


def test_a_plate_thrown_at_a_hurdle_stays_on_its_side():
    wall = '<geom type="box" pos=".025 0 0" size=".025 1 9"/>'
    plate = '<body><freejoint/><geom type="box" size=".05 .1 .005" mass=".1"/></body>'
    engine = planar(scene(wall + plate, 'timestep=".01"'), rows=256)
    starts, angles, spins = (
        np.random.default_rng(0).uniform([-0.2, -2, -20], [-0.1, 2, 20], (256, 3)).T
    )
    engine.joint_positions[:, [0, 3, 5]] = np.transpose([starts, np.cos(angles), np.sin(angles)])
    engine.joint_velocities[:, 0], engine.joint_velocities[:, 4] = 2.0, spins
    positions, _ = run(engine, 40)
    assert positions[..., 0].max() < 0.025
