import numpy as np
import pytest
from small_experiments import QUIET, echo, stored

import icone
from icone.evolution.stalling import Stall, run_out
from icone.worlds import Rollout


class Race(icone.SignalTask):
    """Each trial moves at its own speed up to its own wall, and earns its place in each step."""

    sensors = ["sense"]
    motors = ["act"]
    steps: int = 200
    cost: float = 0.0

    def step(self, trials):
        speeds, walls = np.array([[1, 2, 0.01, 1], [60, 60, 1000, 1000]])
        trials.metrics["place"] = np.minimum(speeds * trials.step, walls)
        trials.fitness += trials.metrics["place"] - self.cost


class Idle:
    def step(self, sensors, active):
        return np.zeros((len(sensors), 1))


def race(stall, **fields):
    rollout = Rollout(Race(**fields), Idle(), np.random.SeedSequence(0).spawn(4))
    return run_out(rollout, 200, stall)


@pytest.mark.parametrize("cost", [0, 100])
def test_a_stuck_trial_ends_early_with_the_fitness_that_it_would_have_earned(cost):
    whole, cut = race(None, cost=cost), race(Stall(12, "place", 0.0), cost=cost)
    assert cut.steps.tolist() == [72, 42, 200, 200]
    assert cut.fitness == pytest.approx(whole.fitness)


def test_creeping_is_no_headway():
    assert race(Stall(12, "place", 0.5)).steps.tolist() == [72, 42, 14, 200]


def test_a_metric_that_the_task_lacks_is_named():
    with pytest.raises(icone.IconeError, match=r"stall_metric .*'distance'.*fitness, place"):
        race(Stall(12, "distance", 0.0))


def test_a_run_counts_only_simulated_steps_and_is_the_same_at_any_number_of_workers(tmp_path):
    # Echo's fitness only falls, so each trial stalls, in validation too.
    experiment = echo(stall_steps=3, trials=2, validation_trials=2, generations=1)
    for workers in 1, 2:
        run = icone.evolve(experiment, tmp_path / str(workers), **QUIET | {"workers": workers})
    assert stored(tmp_path / "1") == stored(tmp_path / "2")
    assert run.summary.steps == (16 + experiment.candidates) * 2 * 4
