"""neat-python and CMA-ES on a Gymnasium environment, a generation at a time."""

import pickle
import random
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import fmean

import cmaes
import gymnasium
import neat
import numpy as np

from benchmarks.neat_peer import neat_config

Policy = Callable[[np.ndarray], np.ndarray]
VALIDATION = range(5)
"""The episodes that choose a peer's champion. They are not counted against it."""


def mean_return(env: gymnasium.Env, start: Callable[[], Policy], seeds: Iterable[int]) -> float:
    """`start` gives the policy for one episode."""
    returns = []
    for seed in seeds:
        policy, (observation, _), total, over = start(), env.reset(seed=seed), 0.0, False
        while not over:
            action = np.clip(policy(observation), env.action_space.low, env.action_space.high)
            observation, reward, terminated, truncated, _ = env.step(action)
            total, over = total + float(reward), terminated or truncated
        returns.append(total)
    return fmean(returns)


class Linear:
    """CMA-ES, with its default population, on a full matrix and biases that start at 0."""

    DEVIATION = 0.02
    """At 0.1 the ant flips within 50 steps, and the search learns to end its episodes."""

    def __init__(self, sensors: int, motors: int, seed: int) -> None:
        self.shape, self.best = (motors, sensors + 1), []
        self.cma = cmaes.CMA(np.zeros(motors * (sensors + 1)), self.DEVIATION, seed=seed)
        self.size, self.random = self.cma.population_size, np.random.default_rng(seed)

    def generation(self, judge: Callable[[object], float]) -> None:
        self.cma.reseed_rng(int(self.random.integers(2**32)))  # its pickle leaves that out
        points = [self.cma.ask() for _ in range(self.size)]
        told = [(point, -judge(point)) for point in points]
        self.cma.tell(told)
        self.best = [self.cma.mean, *(point for point, _ in sorted(told, key=lambda t: t[1])[:3])]

    def policy(self, point: np.ndarray) -> Policy:
        weights = point.reshape(self.shape)
        return lambda observation: weights[:, 1:] @ observation + weights[:, 0]


class Neat:
    """neat-python with the population, first wiring and rates of its own Hopper-v5 example."""

    size = 150

    def __init__(self, sensors: int, motors: int, seed: int) -> None:
        random.seed(seed)
        self.config = neat_config(
            sensors,
            motors,
            pop_size=self.size,
            feed_forward=True,
            initial_connection="partial_direct 0.5",
            compatibility_weight_coefficient=0.6,
            conn_add_prob=0.3,
            conn_delete_prob=0.2,
            node_add_prob=0.3,
            max_stagnation=100,
            elitism=3,
        )
        self.population, self.best = neat.Population(self.config), []
        self.random = random.getstate()

    def generation(self, judge: Callable[[object], float]) -> None:
        def evaluate(genomes, _config) -> None:
            for _, genome in genomes:
                genome.fitness = judge(genome)
            self.best = sorted((genome for _, genome in genomes), key=lambda g: -g.fitness)[:4]

        random.setstate(self.random)
        self.population.run(evaluate, 1)
        self.random = random.getstate()

    def policy(self, genome: neat.DefaultGenome) -> Policy:
        net = neat.nn.FeedForwardNetwork.create(genome, self.config)
        return lambda observation: np.array(net.activate(observation.tolist()))


def search(kind: type, env: gymnasium.Env, seed: int, episodes: int, file: Path):
    """The champion's `start` and the episodes used, after at least so many. `file` resumes it."""
    if file.exists():
        peer, used = pickle.loads(file.read_bytes())
    else:
        peer, used = kind(env.observation_space.shape[0], env.action_space.shape[0], seed), 0

    def judge(genome: object) -> float:
        nonlocal used
        used += 1
        return mean_return(env, partial(peer.policy, genome), [episode])

    while used < episodes:
        episode = seed * 1_000_000 + used  # the same for a whole generation, as in icone
        peer.generation(judge)
        (draft := file.with_suffix(".draft")).write_bytes(pickle.dumps((peer, used)))
        draft.replace(file)
    starts = [partial(peer.policy, genome) for genome in peer.best]
    return max(starts, key=lambda start: mean_return(env, start, VALIDATION)), used
