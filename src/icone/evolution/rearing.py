"""Turning what the workers send back into a generation's individuals."""

from collections import Counter
from collections.abc import Sequence

from icone.errors import IconeError, unknown
from icone.evolution.generation import Checkpoint, Individual
from icone.evolution.ordering import Commission
from icone.evolution.work import Brood
from icone.network.diff import patched


def rear(
    asked: Commission, broods: Sequence[Brood], at: Checkpoint, *, validations_hold: bool
) -> list[Individual]:
    """Those that were born. One that equals its parent keeps that one's validation."""
    births = [birth for brood in broods for birth in brood.births]
    born = [(order, birth) for order, birth in zip(asked.orders, births, strict=True) if birth]
    if not any(order.varied for order, _ in born):
        reasons = Counter(refusal.reason for brood in broods for refusal in brood.refusals)
        for reason, _ in reasons.most_common(1):
            raise IconeError(f"generation {at.generations} has no valid offspring: {reason}")
    individuals = []
    for order, (diff, crossed, fitness, acquired, objectives) in born:
        net = patched(asked.parents[order.parent].net, diff)
        follows, known = order.parent not in asked.edited, None
        if follows and validations_hold and not (diff.values or diff.elements or diff.removed):
            known = at.individuals[order.parent].validation
        stored = diff if follows else None
        individuals.append(
            Individual(net, fitness, acquired, order, crossed, stored, known, objectives)
        )
    return individuals


def check_objectives(wanted: Sequence[str], broods: Sequence[Brood], at: Checkpoint) -> None:
    """A task need not write a metric in every generation, but it must in the first that asks."""
    known = dict.fromkeys(name for brood in broods for name in brood.measures)
    for name in wanted:
        if name not in known and not (at.individuals and name in at.individuals[0].objectives):
            raise unknown("objective", name, known)
