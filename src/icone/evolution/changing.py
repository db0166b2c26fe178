"""Making changes between two generations."""

import math
from collections.abc import Sequence

from icone.errors import IconeError
from icone.evolution.change import Change
from icone.evolution.experiment import Experiment
from icone.evolution.generation import Checkpoint, MadeChange
from icone.evolution.inheritance import heir
from icone.evolution.work import Parent
from icone.network.resolver import repair

Parents = dict[int, Parent]
"""By their numbers in the last generation."""


def due_changes(experiment: Experiment, at: Checkpoint) -> list[MadeChange]:
    made = {change.scheduled for change in at.changes}
    fitness, net = (at.champion.fitness, at.champion.net) if at.champion else (-math.inf, None)
    return [
        MadeChange(change, place)
        for place, change in enumerate(experiment.schedule)
        if place not in made and change.is_due(at.generations, fitness, net)
    ]


def after_changes(experiment: Experiment, changes: Sequence[MadeChange]) -> Experiment:
    """The settings after these changes. What the user set is no longer the schedule's to change."""
    for change, scheduled, _ in changes:
        apply = experiment.with_settings if scheduled is None else experiment.changed
        experiment = apply(change.set)
    return experiment


def changed_parents(
    experiment: Experiment, at: Checkpoint, changes: Sequence[MadeChange]
) -> tuple[Parents, list[MadeChange]]:
    """The parents that are left under the changed mask, and the changes with their losses."""
    parents = {n: Parent(each.net, each.acquired) for n, each in enumerate(at.individuals)}
    if not at.generations:
        parents = {n: Parent(net.copy(), {}) for n, net in enumerate(experiment.networks)}
        for parent in parents.values():
            repair(parent.net)
    made = []
    for change, place, _ in changes:
        left = _edited(change, parents, bool(at.generations)) if change.edits_mask else parents
        made.append(MadeChange(change, place, len(parents) - len(left)))
        parents = left
    return parents, made


def _edited(change: Change, parents: Parents, checked: bool) -> Parents:
    left, reason = {}, ""
    for number, parent in parents.items():
        try:
            left[number] = Parent(change.edited(heir(*parent), checked=checked), {})
        except IconeError as error:
            reason = str(error)
    if not left:
        raise IconeError(f"no individual survives the change {change.describe()}: {reason}")
    return left
