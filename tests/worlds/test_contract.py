"""What holds for every kind of task."""

import json
from contextlib import ExitStack

import numpy as np
import pytest
from formats.c_code import needs_compiler
from small_experiments import Echo
from worlds.external.simulators import cart_task, listening_cart
from worlds.small_worlds import HOPPER, Forward, Function, seeds

import icone
from icone.declared import from_data, to_data
from icone.evolution.trials import line_up
from icone.worlds import record, run_trials


class Leaning(icone.Objective):
    inputs = ("wanted",)

    def reset(self, trials):
        trials.input("wanted")[:] = trials.uniform(-1, 1)

    def step(self, trials):
        trials.fitness -= abs(trials.state["position"] - trials.input("wanted"))
        trials.metrics["height"] = trials.state["height"]
        trials.stop(trials.uniform() < 0.05)


def robot_at_an_address(held):
    return icone.ExternalTask(icone.Simulator.ask(address=held.enter_context(listening_cart())))


def rotating(**fields):
    return cart_task(**fields).but(models=[{"simulator.parameters": {"length": n}} for n in (1, 2)])


INSIDE = {
    "robot": lambda held: icone.Task(icone.Robot(HOPPER, start_noise=0.2), Forward()),
    "signals": lambda held: Echo(),
    "gymnasium": lambda held: icone.GymTask("CartPole-v1"),
}
OUTSIDE = {
    "pipe": lambda held: cart_task(),
    "pipe in turns": lambda held: cart_task(Leaning(), batch=4),
    "socket": robot_at_an_address,
    "rotating": lambda held: rotating(),
    "rotating alone": lambda held: rotating(exclusive=True),
}
KINDS = [*INSIDE, *(pytest.param(kind, marks=needs_compiler) for kind in OUTSIDE)]
SEEDS = [np.random.SeedSequence(1, spawn_key=(n,)) for n in range(3)]


@pytest.fixture(scope="module", params=KINDS)
def task(request):
    with ExitStack() as held:
        yield (INSIDE | OUTSIDE)[request.param](held).but(steps=25)


def recurrent(task, seed):
    net, random = icone.Network.for_task(task), np.random.default_rng(seed)
    for motor in task.motors:
        for source in *task.sensors, motor:
            net.connect(source, motor, random.normal())
    return net


def results(outcome):
    return np.array(
        [outcome.fitness, outcome.steps, *map(outcome.metrics.get, sorted(outcome.metrics))]
    )


def test_a_trial_depends_only_on_its_seed_and_its_network(task):
    nets = [recurrent(task, seed) for seed in range(2)]
    together = line_up(task, nets, SEEDS).run()
    alone = [results(line_up(task, [net], [seed]).run()) for net in nets for seed in SEEDS]
    assert np.array_equal(results(together), np.hstack(alone))
    assert not together.failed.any()
    assert len(set(together.fitness)) > 1
    assert ((together.steps > 0) & (together.steps <= task.steps)).all()


def test_a_recording_shows_the_same_trials_with_signals_in_range(task):
    net = recurrent(task, 0)
    outcome, recording = record(*line_up(task, [net], SEEDS * 2))
    assert np.array_equal(results(outcome), results(line_up(task, [net], SEEDS * 2).run()))
    assert recording.sensors.shape == (outcome.steps.max(), 6, len(task.sensors))
    assert recording.motors.shape == (outcome.steps.max(), 6, len(task.motors))
    assert np.array_equal(recording.sensors[:, :3], recording.sensors[:, 3:])
    assert 0 < abs(recording.sensors).max() <= 1


def test_a_controller_that_breaks_fails_only_its_trial(task):
    broken = Function(lambda _: np.repeat([[np.nan], [0.1]], len(task.motors), axis=1))
    outcome = run_trials(task, broken, seeds(0, 0))
    assert outcome.failed.tolist() == [True, False]
    assert outcome.fitness[0] == -np.inf < outcome.fitness[1]


def test_a_task_that_has_run_is_still_plain_data(task):
    line_up(task, [recurrent(task, 0)], SEEDS[:1]).run()
    assert from_data(json.loads(json.dumps(to_data(task)))) == task
