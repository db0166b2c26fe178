"""Gymnasium's environments as tasks, and the file that `icone new --gym` writes."""

import shutil
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from command_line import icone_command, icone_json
from gymnasium import spaces

import icone
from icone.analysis.score import record_trials
from icone.evolution.strategies.completion import completed
from icone.evolution.trials import line_up
from icone.network.freedom import freedom
from icone.workflow.gym_template import gym_experiment
from icone.worlds import GymTask, Rollout
from icone.worlds.streams import Stream, generators
from icone.zoo.anatomy import derive_mask

SEEDS = [np.random.SeedSequence(number) for number in range(3)]
OWN_MODULE = """
import gymnasium
import numpy as np


class Target(gymnasium.Env):
    observation_space = action_space = gymnasium.spaces.Box(-1, 1, (1,), float)
    resets = 0

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.resets += 1  # an environment that remembers
        self.goal = self.np_random.uniform(-1, 1, 1) / self.resets
        return self.goal, {}

    def step(self, action):
        return self.goal, -abs(action - self.goal).item(), False, False, {}


gymnasium.register("Target-v0", "own_worlds:Target", max_episode_steps=4)
"""


def fixed_task(observation_space, observation, action_space, **settings):
    class Fixed(gymnasium.Env):
        def __init__(self):
            self.observation_space, self.action_space = observation_space, action_space

        def reset(self, *, seed=None, options=None):
            return observation, {}

        def step(self, action):
            return observation, 0.0, False, False, {}

    class FixedTask(GymTask):
        def make(self):
            return Fixed()

    return FixedTask(**settings)


def written(id, **options):
    names = {}
    exec(gym_experiment(id, Path(), options)[0], names)
    return names["experiment"]


def randomised(net, deviation=0.3):
    net, random = completed(net), np.random.default_rng(0)
    free = freedom(net)
    for id in (*free.weights, *free.biases):
        if not net.value(id):
            net.set_value(id, deviation * random.normal())
    icone.resolve(net)
    return net


@pytest.mark.parametrize("id", ["CartPole-v1", "Pendulum-v1", "Blackjack-v1", "Hopper-v5"])
def test_fitness_is_the_return_of_gymnasium_s_own_loop(id):
    task = GymTask(id)
    net = randomised(icone.Network.for_task(task))
    outcome = Rollout(*line_up(task, [net], SEEDS)).run()
    for row, random in enumerate(generators(SEEDS, Stream.WORLD)):
        env, policy, rewards, over = gymnasium.make(id), task.policy(net), [], False
        observation, _ = env.reset(seed=int(random.integers(2**31)))
        while not over:
            observation, reward, terminated, truncated, _ = env.step(policy(observation))
            rewards.append(reward)
            over = terminated or truncated
        assert outcome.fitness[row] == np.cumsum(rewards)[-1]
        assert outcome.steps[row] == outcome.metrics["length"][row] == len(rewards)
        assert outcome.metrics["terminated"][row] == terminated


def test_steps_replace_the_time_limit_and_parts_of_the_reward_add_up():
    task = GymTask("Reacher-v5")
    assert (task.steps, task.rate) == (50, 50)
    net = randomised(icone.Network.for_task(task))
    outcome = Rollout(*line_up(task.but(steps=60), [net], SEEDS)).run()
    assert list(outcome.steps) == [60] * 3
    parts = outcome.metrics["reward_dist"] + outcome.metrics["reward_ctrl"]
    assert outcome.fitness == pytest.approx(parts)


@pytest.mark.parametrize(
    ("space", "motors", "action"),
    [
        (spaces.Box(2, 6, (2, 1)), [-1, 0.5], [[2], [5]]),
        (spaces.Box(0, np.inf, (1,)), [0.5], [1.5]),
        (spaces.Box(0, 10, (1,), int), [0.38], [7]),
        (spaces.Discrete(3, start=-1), [0.2, -1, 0.1], -1),
        (spaces.MultiDiscrete([2, 3], start=[5, 0]), [0, 1, 0, -1, 0.5], [6, 2]),
        (spaces.MultiBinary(2), [0.1, -0.1], [1, 0]),
    ],
)
def test_motors_become_valid_actions(space, motors, action):
    interface = fixed_task(spaces.Discrete(2), 0, space).interface
    [decoded] = interface.decode(np.array([motors], float))
    assert len(interface.motors) == len(motors)
    assert space.contains(decoded)
    assert np.array_equal(decoded, action)


def test_nested_observations_are_named_scaled_and_left_out():
    parts = {"arm": spaces.Box(0, 4, (3,)), "far*": spaces.Box(-np.inf, np.inf, (1,))}
    space = spaces.Dict(parts | {"mode": spaces.Discrete(2, start=1)})
    seen = {"arm": np.array([1, 2, 3]), "far*": np.array([500.0]), "mode": 2}
    task = fixed_task(space, seen, spaces.Discrete(2), ignore=["*/1"], ranges={"arm/2": (3, 5)})
    assert task.sensors == ("arm/0", "arm/2", "far_", "mode/state1", "mode/state2")
    assert task.interface.encode([seen]).tolist() == [[-0.5, -1, 0, 0, 1]]


@pytest.mark.filterwarnings("ignore:.*out of date")
@pytest.mark.parametrize("id", ["Ant-v5", "Ant-v4", "Walker2d-v5", "Humanoid-v5"])
def test_a_joint_s_neurons_show_that_joint(id):
    task = written(id).task
    env = gymnasium.make(id)
    observation, _ = env.reset(seed=5)
    values = dict(zip(task.sensors, task.interface.encode([observation])[0], strict=True))
    model, data = env.unwrapped.model, env.unwrapped.data
    for motor, joint in zip(task.motors, model.actuator_trnid[:, 0], strict=True):
        name = model.joint(joint).name
        assert motor == f"{name}/motor"
        angle = np.mean(ends := model.jnt_range[joint]) + values[f"{name}/angle"] * np.ptp(ends) / 2
        assert angle == pytest.approx(data.joint(joint).qpos[0])
        assert 10 * values[f"{name}/velocity"] == pytest.approx(data.joint(joint).qvel[0])


def test_the_ant_s_mask_keeps_a_symmetric_start_symmetric():
    task = GymTask("Ant-v5", ignore=["*/contact?"], options={"reset_noise_scale": 0}, steps=12)
    mask = derive_mask(task, "in_phase")
    assert "Found 4 legs, all alike." in mask.remarks

    def sideways(net):
        outcome = Rollout(*line_up(task, [randomised(net, 0.05)], SEEDS[:1])).run()
        return abs(outcome.metrics["y_position"][0])

    assert sideways(mask.network()) < 1e-6
    wrong = mask.network()
    wrong.set("hip_4/motor", flip=False)
    assert sideways(wrong) > 1e-3


def test_the_mask_mirrors_what_reverses():
    """Turned to the left, the ant's controller does what it does to the right, mirrored."""
    task = GymTask("Ant-v5", ignore=["*/contact?"])
    net, actions = randomised(derive_mask(task).network()), []
    inner = gymnasium.make("Ant-v5").unwrapped
    for side in 1, -1:
        qpos, qvel = inner.init_qpos.copy(), inner.init_qvel.copy()
        qpos[3:7], qvel[:6] = (0.9, 0.2 * side, 0.1, 0.3 * side), (1, side, 1, side, 1, side)
        inner.set_state(qpos, qvel)
        actions.append(task.policy(net)(inner._get_obs()).reshape(4, 2))  # legs 4, 1, 2, 3
    assert not np.allclose(*actions, atol=0.01)
    assert actions[0] == pytest.approx(actions[1][[1, 0, 3, 2]] * (-1, 1), abs=1e-6)


def test_an_unstable_simulation_fails_its_trial(tmp_path, monkeypatch):
    class Exploding(GymTask):
        def make(self):
            env = super().make()
            env.unwrapped.model.opt.gravity[0] = 1e30
            return env

    monkeypatch.chdir(tmp_path)
    task = Exploding("Swimmer-v5", steps=3)
    assert Rollout(*line_up(task, [icone.Network.for_task(task)], SEEDS)).run().failed.all()
    assert not list(tmp_path.iterdir())


def test_a_recording_has_the_bodies_of_a_mujoco_environment():
    experiment = written("Swimmer-v5")
    recording = record_trials(
        experiment.task.but(steps=20), randomised(experiment.networks[0]), 2, 0
    )
    assert recording.body_names[1:] == ("torso", "mid", "back")
    assert np.ptp(recording.geom_positions[:, :, -1], axis=0).max(axis=1).min() > 0.01


def test_short_training_episodes_are_scored_whole(tmp_path):
    quiet = {"workers": 1, "progress": False, "report": False}
    settings = {"population": 5, "validation_trials": 1, "candidates": 1}
    experiment = written("Swimmer-v5")
    run = icone.evolve(experiment, tmp_path / "run", generations=1, settings=settings, **quiet)
    assert run.summary.steps == 5 * 375 + 1000
    assert icone.score(run, trials=1).metrics["length"] == [1000]


def test_a_run_keeps_its_own_copy_of_a_model(tmp_path):
    model = shutil.copy(gymnasium.make("InvertedPendulum-v5").unwrapped.fullpath, tmp_path)
    experiment = written("InvertedPendulum-v5", xml_file=model)
    quiet = {"workers": 1, "progress": False, "report": False}
    run = icone.evolve(experiment, tmp_path / "run", generations=1, settings={"steps": 5}, **quiet)
    Path(model).unlink()
    assert len(icone.resume(run, generations=2, **quiet).history) == 2


def test_an_own_environment_runs_alike_on_workers_and_after_resuming(tmp_path):
    (folder := tmp_path / "project").mkdir()
    (folder / "own_worlds.py").write_text(OWN_MODULE)
    made = icone_command("new", file := folder / "target.py", "--gym", "own_worlds:Target-v0")
    assert made.returncode == 0, made.stderr
    quiet = {"progress": False, "report": False}
    try:
        whole = icone.evolve(file, tmp_path / "whole", generations=4, workers=1, **quiet)
        icone.evolve(file, tmp_path / "parts", generations=2, workers=2, **quiet)
    finally:
        del sys.modules["own_worlds"], gymnasium.registry["Target-v0"]
    shutil.rmtree(folder)
    resumed = icone_json("resume", tmp_path / "parts", "--generations", 4, "--workers", 1)
    assert resumed["history"] == whole.summary.history
    assert (tmp_path / "parts" / "report.html").exists()


def test_the_written_file_balances_the_cart_pole(tmp_path):
    settings = {"steps": 100, "target": 100, "trials": 1}
    quiet = {"workers": 1, "progress": False, "report": False}
    run = icone.evolve(written("CartPole-v1"), tmp_path / "run", settings=settings, **quiet)
    assert icone.score(run).fitness > 90


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: GymTask("ant"), "unknown Gymnasium environment 'ant'; valid: Ant-v5"),
        (lambda: GymTask("json:CartPole-v1"), "needs a subclass"),
        (lambda: GymTask("CartPole-v1", options={"size": 1}), "cannot make CartPole-v1.*'size'"),
        (lambda: GymTask("CartPole-v1", ignore=["pol/*"]), "unknown sensor.*pole/angle"),
        (lambda: GymTask("CartPole-v1", ranges={"*": (1, 1)}), "two different ends"),
        (lambda: derive_mask(GymTask("Reacher-v5")), "no joint's position or velocity"),
        (lambda: derive_mask(GymTask("Pendulum-v1")), "not the controls of a MuJoCo model"),
        (lambda: fixed_task(spaces.Discrete(2), 0, spaces.Text(3)), "actions cannot be a Text"),
        (lambda: fixed_task(spaces.Text(3), "", spaces.Discrete(2)), "cannot be a Text"),
        (lambda: fixed_task(spaces.Discrete(10**6), 0, spaces.Discrete(2)), "1,000,000 neurons"),
        (lambda: gym_experiment("no_such_module:A-v0", Path()), "cannot import no_such_module"),
        (lambda: gym_experiment("a b:A-v0", Path()), "no module's name"),
    ],
)
def test_a_mistake_is_named(make, message):
    with pytest.raises(icone.IconeError, match=message):
        make()


def test_without_gymnasium_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    with pytest.raises(icone.IconeError, match=r"icone\[gym\]"):
        GymTask("MountainCar-v0")
