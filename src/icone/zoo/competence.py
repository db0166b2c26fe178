"""What counts as doing a built-in task at all. A weak controller is a variant; a failed one not."""

from icone.worlds import AnyTask, Goal
from icone.zoo.chain.objective import PlateAfterPlate
from icone.zoo.locomotion import Walk
from icone.zoo.poles import DoublePole


def least_goals(task: AnyTask) -> list[Goal]:
    objective = getattr(task, "objective", task)
    if isinstance(objective, PlateAfterPlate):
        return [Goal("zone", ">=", 1)]
    if isinstance(objective, Walk):
        return [Goal("upright", ">=", 1), Goal("speed", ">=", 0.01)]
    if isinstance(objective, DoublePole):
        return [Goal("balanced_steps", ">=", task.steps)]
    return []
