import numpy as np
import pytest
from small_experiments import QUIET

import icone
from icone.worlds import Rollout
from icone.zoo.pole_physics import advance
from icone.zoo.poles import DoublePole, DoublePoleWithoutVelocities


def momentum_and_energy(state):
    """Of a cart of 1 kg with two uniform rods."""
    speed = state[1]
    momentum, energy = speed, speed**2 / 2
    for mass, half, angle, turning in (0.1, 0.5, *state[2:4]), (0.01, 0.05, *state[4:]):
        along, up = speed + half * turning * np.cos(angle), -half * turning * np.sin(angle)
        momentum += mass * along
        energy += mass * ((along**2 + up**2) / 2 + (half * turning) ** 2 / 6)
        energy += mass * 9.8 * half * np.cos(angle)
    return np.array([momentum, energy])


def test_a_force_adds_its_impulse_and_its_work():
    states = np.array([[0, 0.3, 0.2, -0.5, -0.1, 1.0]])
    before = momentum_and_energy(states[0])
    for _ in range(10):
        advance(states, np.array([2.0]), np.array([True]), 0.02)
    gained = momentum_and_energy(states[0]) - before
    assert gained == pytest.approx([2 * 0.2, 2 * states[0, 0]], abs=1e-4)


class Idle:
    def step(self, sensors, active):
        return np.zeros((len(sensors), 1))


def test_left_alone_the_poles_fall_and_earn_no_damping_fitness():
    seeds = np.random.SeedSequence(0).spawn(1)
    steps = Rollout(DoublePole(), Idle(), seeds).run().fitness[0]
    assert 5 < steps < 50
    damped = Rollout(DoublePoleWithoutVelocities(), Idle(), seeds).run().fitness[0]
    assert damped == pytest.approx(0.1 * steps / 1000)


def test_the_grid_has_625_different_starts():
    seen = []

    class Watcher(Idle):
        def step(self, sensors, active):
            seen.append(sensors.copy())
            return super().step(sensors, active)

    Rollout(
        DoublePole(start="grid", steps=1), Watcher(), np.random.SeedSequence(0).spawn(625)
    ).run()
    assert len(np.unique(seen[0], axis=0)) == 625


def test_the_experiment_balances(tmp_path):
    settings = {"steps": 1000, "target": 1000}
    run = icone.evolve("double-pole", tmp_path, seed=1, settings=settings, **QUIET)
    assert icone.score(run).fitness == 1000
