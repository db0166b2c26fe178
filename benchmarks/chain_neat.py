"""neat-python on the closed chain's track, with no mask.

neat-python does all of the evolving. Its genomes are stepped by icone's controller and planar
engine, after a check that they compute the same there.
"""

import math
import random

import neat
import numpy as np

import icone
from benchmarks.neat_peer import neat_config
from icone.analysis.score import scoring_task
from icone.analysis.study import RunResult
from icone.analysis.study.judging import judge_network
from icone.evolution.streams import Purpose, trial_seeds
from icone.evolution.trials import combined, spread_trials
from icone.evolution.workers import Workers

POPULATION = 150
"""With all sensors wired to all motors at the start, as in Stanley and Miikkulainen's paper."""
VALIDATION_TRIALS = 3
_TANH_GAIN = 2.5


def evolve_with_neat(budget: int, seed: int) -> RunResult:
    experiment = icone.load_experiment("chain-unconstrained")
    task = experiment.task
    sizes = len(task.sensors), len(task.motors)
    config = neat_config(*sizes, pop_size=POPULATION, initial_connection="full_direct")
    random.seed(seed)
    population, steps, curve = neat.Population(config), 0, []
    champion, record = None, -math.inf

    def tried(networks, seeds):
        nonlocal steps
        outcome = spread_trials(Workers(), task, networks, seeds)
        steps += int(outcome.steps.sum())
        return combined(outcome.fitness.reshape(len(networks), -1), "mean").tolist()

    def evaluate(genomes, config):
        nonlocal champion, record
        peers = [neat.nn.RecurrentNetwork.create(genome, config) for _, genome in genomes]
        networks = [_translated(peer, task) for peer in peers]
        fitness = tried(networks, trial_seeds(seed, Purpose.TRIALS, 1, population.generation))
        for (_, genome), value in zip(genomes, fitness, strict=True):
            genome.fitness = value if math.isfinite(value) else -1e6
        best = int(np.argmax(fitness))
        _check_same(peers[best], networks[best])
        (value,) = tried([networks[best]], trial_seeds(seed, Purpose.VALIDATION, VALIDATION_TRIALS))
        if champion is None or value > record:
            champion, record = networks[best], value
        curve.append((steps, record))

    while steps < budget:
        population.run(evaluate, 1)
    seeds = trial_seeds(seed, Purpose.SCORING, experiment.score_trials)
    own, goals = judge_network(scoring_task(experiment), champion, seeds, task.goals)
    return RunResult(
        seed=seed,
        generations=len(curve),
        steps=steps,
        seconds=math.nan,
        fitness=own.fitness.mean(),
        metrics={name: values.mean() for name, values in own.metrics.items()},
        goals=goals,
        curve=curve,
    )


def _translated(peer: neat.nn.RecurrentNetwork, task: icone.Task) -> icone.Network:
    net = icone.Network.for_task(task)
    ids = dict(zip([*peer.input_nodes, *peer.output_nodes], net.neurons, strict=True))
    for node, *_, links in peer.node_evals:
        for key in node, *(source for source, _ in links):
            if key not in ids:
                ids[key] = net.new_neuron()
    for node, _, _, bias, response, links in peer.node_evals:
        net.set_value(ids[node], _TANH_GAIN * bias)
        for source, weight in links:
            net.new_synapse(ids[source], ids[node], _TANH_GAIN * response * weight)
    return net


def _check_same(peer: neat.nn.RecurrentNetwork, net: icone.Network) -> None:
    controller = icone.Controller(net)
    for sensors in np.random.default_rng(0).uniform(-1, 1, (10, len(peer.input_nodes))).tolist():
        np.testing.assert_allclose(controller.step(sensors), peer.activate(sensors), atol=1e-6)
