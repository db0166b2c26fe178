"""Making changes to the settings between two generations."""

from collections.abc import Sequence

from icone.evolution.experiment import Experiment
from icone.evolution.generation import Checkpoint, MadeChange


def due_changes(experiment: Experiment, at: Checkpoint, fitness: float) -> list[MadeChange]:
    made = {change.scheduled for change in at.changes}
    net = at.champion.net if at.champion else None
    return [
        MadeChange(change, place)
        for place, change in enumerate(experiment.schedule)
        if place not in made and change.is_due(at.generations, fitness, net)
    ]


def after_changes(experiment: Experiment, changes: Sequence[MadeChange]) -> Experiment:
    """The settings after these changes. What the user set is no longer the schedule's to change."""
    for change, scheduled, _ in changes:
        experiment = experiment.with_code(change)
        apply = experiment.with_settings if scheduled is None else experiment.changed
        experiment = apply(change.set)
    return experiment
