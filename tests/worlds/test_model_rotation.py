import numpy as np
import pytest

import icone
from icone.evolution.streams import Purpose, trial_seeds
from icone.worlds import Objective, Robot, Rollout, SignalTask, Task, record

PENDULUM = """
<mujoco><worldbody><body name="rod"><joint name="pivot" axis="0 1 0"/>
  <geom type="capsule" fromto="0 0 0 .3 0 0" size=".02"/>
</body></worldbody><actuator><motor joint="pivot"/></actuator></mujoco>
"""


class Aim(SignalTask):
    sensors = ["noise"]
    motors = ["out"]
    steps: int = 6
    mark: float = 0.0
    lasts: int = 100
    breaks: bool = False

    def step(self, trials):
        trials.fitness -= abs(trials.motor("out") - self.mark) + (np.nan if self.breaks else 0)
        trials.metrics["heard"] += trials.sensor("noise")
        trials.sensor("noise")[:] = trials.uniform()
        trials.stop(trials.step >= self.lasts + trials.uniform() * 2)


class Swing(Objective):
    def step(self, trials):
        trials.fitness += trials.sensor("pivot/angle")


class Echo:
    def step(self, sensors, active):
        return sensors[:, :1]


def seeds(count, generation=0):
    return trial_seeds(0, Purpose.TRIALS, count, generation)


def test_each_trial_is_exactly_that_of_its_model_alone():
    models = [{"mark": 0.5}, {"lasts": 2}, {"breaks": True}]
    together = Rollout(Aim(models=models), Echo(), seeds(9)).run()
    assert sorted(together.metrics["model"]) == [0, 0, 0, 1, 1, 1, 2, 2, 2]
    for row, seed in enumerate(seeds(9)):
        alone = Rollout(Aim(**models[int(together.metrics["model"][row])]), Echo(), [seed]).run()
        for name in "fitness", "steps", "failed":
            assert getattr(together, name)[row] == getattr(alone, name)[0]
        assert together.metrics["heard"][row] == alone.metrics["heard"][0]


def test_a_single_trial_meets_each_model_in_turn_over_the_generations():
    task = Aim(models=[{"mark": mark} for mark in (0.1, 0.2, 0.3)])
    met = [Rollout(task, Echo(), seeds(1, g)).run().metrics["model"][0] for g in range(3)]
    assert sorted(met) == [0, 1, 2]


def test_a_robots_recording_shows_each_trial_with_its_own_model():
    task = Task(Robot(PENDULUM), Swing(), steps=20)
    delays = 0.0, 0.1
    rotating = task.but(models=[{"world.action_delay": delay} for delay in delays])
    outcome, together = record(rotating, Echo(), seeds(3, generation=1))
    for row, seed in enumerate(seeds(3, generation=1)):
        robot = Robot(PENDULUM, action_delay=delays[int(outcome.metrics["model"][row])])
        alone = record(task.but(world=robot), Echo(), [seed])[1]
        assert (together.geom_positions[:, row] == alone.geom_positions[:, 0]).all()


def test_the_minimum_leads_evolution_to_what_suits_the_worst_model(tmp_path):
    task = Aim(models=[{"mark": mark} for mark in (0.0, 0.0, 0.8)])
    net = icone.Network.for_task(task)
    net.protect(["noise", "out"], "outgoing")
    experiment = icone.Experiment(task, net, trials=3, combine="min", strategy=icone.CMAES())
    run = icone.evolve(experiment, tmp_path / "run", generations=15, workers=1, report=False)
    assert np.tanh(run.champion.neuron("out").bias) == pytest.approx(0.4, abs=0.05)
    assert run.settings(0)["models"]


@pytest.mark.parametrize(
    ("model", "complaint"),
    [
        ({"steps": 5}, "all share"),
        ({"world.trunk_sensors": True}, "all share"),
        ({"robot.push": 1}, "world"),
        ({"world.psuh": 1}, "push"),
    ],
)
def test_a_model_that_does_not_fit_is_refused_before_a_run_begins(model, complaint, tmp_path):
    task = Task(Robot(PENDULUM), Swing(), models=[model])
    with pytest.raises(icone.IconeError, match=complaint):
        icone.evolve(icone.Experiment(task, icone.Network.for_task(task)), tmp_path / "run")
    assert not (tmp_path / "run").exists()
