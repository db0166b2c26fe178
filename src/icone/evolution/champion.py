"""Choosing the champion, on trials that stay the same through a run."""

import numpy as np

from icone.evolution.experiment import Experiment
from icone.evolution.generation import Champion, Individual
from icone.evolution.strategies import ranking
from icone.evolution.streams import Purpose, trial_seeds
from icone.evolution.trials import combined, spread_trials
from icone.evolution.workers import Workers
from icone.network import Network
from icone.worlds import AnyTask


class Jury:
    """Its trials keep the length that the run began with, unless `validation_steps` is set."""

    def __init__(self, experiment: Experiment, steps: int, seed: int) -> None:
        self.task: AnyTask = experiment.task.but(steps=experiment.validation_steps or steps)
        self._stall = experiment.stall
        self.terms = self.task, experiment.validation_trials, experiment.combine, self._stall
        """Scores can be compared only under equal terms."""
        self._seeds = trial_seeds(seed, Purpose.VALIDATION, experiment.validation_trials)
        self._candidates, self._combine = experiment.candidates, experiment.combine

    def choose(
        self,
        workers: Workers,
        generation: int,
        individuals: list[Individual],
        champion: Champion | None,
        *,
        retry_champion: bool,
    ) -> tuple[Champion, int]:
        """The champion after this generation, and the steps spent. Notes each validation."""
        first, *others = ranking(np.array([each.fitness for each in individuals]))
        others.sort(key=lambda number: not individuals[number].order.favoured)
        best = [first, *others][: self._candidates]
        untried = [number for number in best if individuals[number].validation is None]
        networks = [individuals[number].net for number in untried]
        networks += [champion.net] if champion and retry_champion else []
        scores, steps = self._score(workers, networks) if networks else ([], 0)
        for number, score in zip(untried, scores, strict=False):
            individuals[number] = individuals[number]._replace(validation=score)
        if champion and retry_champion:
            champion = champion._replace(fitness=scores[-1], since=generation)
        for number in best:
            net, fitness, *_, validation, _ = individuals[number]
            score = -np.inf if validation is None or fitness == -np.inf else validation
            if champion is None or score > champion.fitness:
                champion = Champion(generation, number, score, generation, net)
        assert champion is not None
        return champion, steps

    def _score(self, workers: Workers, networks: list[Network]) -> tuple[list[float], int]:
        outcome = spread_trials(workers, self.task, networks, self._seeds, self._stall)
        fitness = combined(outcome.fitness.reshape(len(networks), -1), self._combine)
        return fitness.tolist(), int(outcome.steps.sum())
