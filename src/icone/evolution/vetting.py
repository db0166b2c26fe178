"""Trying a change before a run takes it."""

import math
from copy import copy

from icone.declared import USER_PREFIX
from icone.errors import IconeError
from icone.evolution.change import Change
from icone.evolution.loop import Evolution, Outline
from icone.evolution.ordering import recipe
from icone.evolution.rearing import check_objectives
from icone.evolution.user_code import user_classes
from icone.evolution.work import breed

LIMITS = {"generations", "stagnation", "target", "max_steps", "max_evaluations"}
"""The settings that only decide when a run stops."""
INDIVIDUALS_TRIED = 4
MOST_STEPS_TRIED = 3000


def vet(evolution: Evolution, change: Change) -> None:
    """Raise what the change would raise in the next generation. The run stays as it is."""
    if any(condition is not None for condition in change.conditions):
        raise IconeError("conditions are for a schedule; steering acts in the next generation")
    trial = copy(evolution)
    trial.request(change)
    edits = change.code is not None or change.edits_mask or change.edits_population
    if not edits and change.set.keys() <= LIMITS:
        return
    outline = trial.outline()
    _check_schedule(trial, outline)
    _try_out(trial, outline, must_score=change.code is not None)


def check_classes(evolution: Evolution, change: Change) -> None:
    """A resume could not define a class of which the run has no source."""
    known = {cls.type_name() for cls in user_classes(evolution.first)}
    chosen = {key: value for key, value in change.set.items() if key == "strategy"}
    for cls in user_classes([change, evolution.experiment.changed(chosen).strategy]):
        if cls.type_name() not in known:
            name = cls.type_name().removeprefix(USER_PREFIX)
            raise IconeError(f"the class {name} is no part of the run's experiment")


def _check_schedule(trial: Evolution, outline: Outline) -> None:
    made = {each.scheduled for each in (*trial.at.changes, *outline.stock.changes)}
    net = next(iter(outline.stock.parents.values())).net
    for place, later in enumerate(outline.experiment.schedule):
        if outline.stock.new_mask and place not in made and later.edits_mask:
            try:
                net = later.edited(net, checked=False)
            except IconeError as error:
                reason = f"the schedule could then no longer {later.describe()}: {error}"
                raise IconeError(reason) from None


def _try_out(trial: Evolution, outline: Outline, *, must_score: bool) -> None:
    """Breed the first and the last few of the next generation, for one trial each."""
    now, orders, half = outline.now, outline.asked.orders, INDIVIDUALS_TRIED // 2
    now.task.model_tasks()
    few = outline.asked._replace(orders=[*orders[:half], *orders[half:][-half:]])
    short = now.but(task=now.task.but(steps=min(now.task.steps, MOST_STEPS_TRIED)), trials=1)
    number = trial.at.generations
    trial.equip(now)
    chunks = few.chunks(trial.seed, number, outline.champion_fitness, 1)
    broods = trial.workers.start(breed, recipe(short, number), chunks)()
    if born := [birth for birth in broods[0].births if birth]:
        check_objectives(list(now.strategy.objectives), broods, trial.at)
        if must_score and not any(birth.fitness > -math.inf for birth in born):
            raise IconeError(f"the code gave none of {len(born)} individuals a finite fitness")
