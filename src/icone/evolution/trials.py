"""Running networks through trials."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from icone.control import ControllerBatch, compile_network
from icone.errors import IconeError
from icone.evolution.stalling import Stall, run_out
from icone.evolution.workers import Workers, shares
from icone.network import Network
from icone.worlds import AnyTask, Floats, Outcome, run_trials
from icone.worlds.outcome import joined

Seeds = Sequence[np.random.SeedSequence]


class Lineup(NamedTuple):
    """The arguments of a rollout in which each network faces each trial."""

    task: AnyTask
    controllers: ControllerBatch
    seeds: Seeds
    body: Floats | None

    def run(self, stall: Stall | None = None) -> Outcome:
        return run_trials(*self, lambda rollout: run_out(rollout, self.task.steps, stall))


class TrialSet(NamedTuple):
    """All that decides a network's fitness."""

    task: AnyTask
    seeds: Seeds
    stall: Stall | None
    combine: str | float

    def scores(self, workers: Workers, networks: Sequence[Network]) -> tuple[list[float], int]:
        """The fitness of each, and the steps spent."""
        outcome = spread_trials(workers, self.task, networks, self.seeds, self.stall)
        fitness = combined(outcome.fitness.reshape(len(networks), -1), self.combine)
        return fitness.tolist(), int(outcome.steps.sum())

    def fitness(self, net: Network) -> float:
        return self.scores(Workers(), [net])[0][0]


def line_up(task: AnyTask, networks: Sequence[Network], seeds: Seeds) -> Lineup:
    sensors, motors, rows = task.sensors, task.motors, list(seeds) * len(networks)
    compiled = [compile_network(net, sensors, motors, prune=True) for net in networks]
    body = None
    if task.body_parameters:
        body = np.repeat([body_values(net, task) for net in networks], len(seeds), axis=0)
    return Lineup(task, ControllerBatch(compiled, len(seeds), rows), rows, body)


def combined(fitness: Floats, how: str | float) -> Floats:
    """One fitness for each row of trials. A failed trial, at minus infinity, fails the row."""
    result: Floats = (fitness / fitness.shape[-1]).sum(-1) if how == "mean" else fitness.min(-1)
    if isinstance(how, str):
        return result
    quantile = np.quantile(np.where(np.isfinite(fitness), fitness, 0), how, axis=-1)
    return np.where(np.isfinite(result), quantile, result)


def body_values(net: Network, task: AnyTask) -> list[float]:
    return [_body_parameter(net, name) for name in task.body_parameters]


def _body_parameter(net: Network, name: str) -> float:
    for id in net.index.named.get(name, ()):
        if id in net.neurons and (value := net.neurons[id].bias) is not None:
            return value
    raise IconeError(f"the network has no neuron with a bias for the body parameter {name}")


def spread_trials(
    workers: Workers,
    task: AnyTask,
    networks: Sequence[Network],
    seeds: Seeds,
    stall: Stall | None = None,
) -> Outcome:
    """Each network in each trial, as one rollout would give it, with the trials shared out."""
    return start_trials(workers, task, networks, seeds, stall)()


def start_trials(
    workers: Workers,
    task: AnyTask,
    networks: Sequence[Network],
    seeds: Seeds,
    stall: Stall | None = None,
) -> Callable[[], Outcome]:
    """Set `spread_trials` going. Call what is returned for the outcome."""
    entries = [(networks, share) for share in shares(seeds, workers.count)]
    outcomes = workers.start(_try_out, (task, stall), entries)
    return lambda: joined(outcomes(), len(networks))


def _try_out(
    terms: tuple[AnyTask, Stall | None], entry: tuple[Sequence[Network], Seeds]
) -> Outcome:
    task, stall = terms
    return line_up(task, *entry).run(stall)
