"""Choosing the champion, on trials that stay the same through a run."""

import numpy as np

from icone.evolution.experiment import Experiment
from icone.evolution.generation import Champion, Individual
from icone.evolution.strategies import ranking
from icone.evolution.streams import Purpose, trial_seeds
from icone.evolution.trials import TrialSet
from icone.evolution.workers import Workers


class Jury:
    """Its trials keep the length that the run began with, unless `validation_steps` is set."""

    def __init__(self, experiment: Experiment, steps: int, seed: int) -> None:
        task = experiment.task.but(steps=experiment.validation_steps or steps)
        seeds = trial_seeds(seed, Purpose.VALIDATION, experiment.validation_trials)
        self.trials = TrialSet(task, seeds, experiment.stall, experiment.combine)
        self.terms = self.trials._replace(seeds=()), len(seeds)
        """Scores can be compared only under equal terms."""
        self._candidates = experiment.candidates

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
        scores, steps = self.trials.scores(workers, networks) if networks else ([], 0)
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
