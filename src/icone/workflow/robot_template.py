"""The experiment file that `icone new --robot` writes."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from icone.workflow.source_text import arguments, sorted_imports
from icone.worlds import Robot, Task
from icone.worlds.fitting.rest_pose import SEARCH, usual_keyframe
from icone.zoo.anatomy import Oscillators, derive_mask
from icone.zoo.anatomy.spelling import text
from icone.zoo.locomotion import Walk

_SETTINGS: dict[str, Any] = {"servos": True, "reach": 0.6, "trunk_sensors": True}
_COMMENTS = {
    "pose": "at rest, in radians or metres; a motor neuron at 0 holds it",
    "servos": "position servos, also in place of torque motors",
    "reach": "how far a servo swings from the rest pose, in radians",
    "trunk_sensors": "its angles, turning rates and speeds",
}
_STEPS, _RATE = 500, 50
_FILE = '''"""A robot learns to walk."""

{imports}

robot = icone.Robot(
{arguments}
    # For a gait that survives outside the simulation, try:
    # sensor_noise=0.02, action_delay=0.02, push=0.3, bumps=0.02, randomise={{"mass": (0.8, 1.2)}},
)

# The fitness is the distance along x after {seconds} seconds. A fall ends the trial.
task = icone.Task(robot, Walk(), steps={steps}, rate={rate})
net = icone.Network.for_task(task)

{mask}
# CMA-ES tunes every synapse and bias that the mask allows.
experiment = icone.Experiment(
    task, net, strategy=icone.CMAES(deviation=0.2), population=24, trials=1, generations=150
)
'''


def robot_experiment(
    file: Path,
    folder: Path,
    settings: Mapping[str, Any] | None = None,
    oscillators: Oscillators | None = "antiphase",
) -> tuple[str, list[str]]:
    """The text of an experiment that will lie in `folder`, and what was repaired and found.

    `settings` are those of `Robot`.
    """
    settings = {"pose": None, **_SETTINGS, **(settings or {})}
    robot = Robot(file, **settings)
    robot.motor_neurons()  # there is no pose to seek without a movable joint
    if robot.pose is None and usual_keyframe(robot.model()) is None:
        robot = robot.but(pose=SEARCH)
    fitted = robot.fitted()
    if robot.pose == SEARCH:
        # Written out, so that it can be edited and is not sought again.
        robot = robot.but(pose=fitted.pose())
    task = Task(robot, Walk(), steps=_STEPS, rate=_RATE)
    mask = derive_mask(task, oscillators)

    place = _place(Path(robot.description), folder.resolve())
    given = {name: value for name in settings if (value := getattr(robot, name)) is not None}
    imports = ["import icone", "from icone.zoo.locomotion import Walk", *mask.imports]
    imports += ["from pathlib import Path"] * place.startswith("Path")
    source = _FILE.format(
        imports=sorted_imports(imports),
        arguments="\n".join(f"    {line}" for line in (f"{place},", *arguments(given, _COMMENTS))),
        seconds=_STEPS // _RATE,
        steps=_STEPS,
        rate=_RATE,
        mask=mask.code,
    )
    return source, [*fitted.repairs, *mask.remarks]


def _place(file: Path, folder: Path) -> str:
    """Relative to the experiment if that lies beside or above it, so that both can be moved."""
    if file.is_relative_to(folder):
        return f"Path(__file__).parent / {text(file.relative_to(folder).as_posix())}"
    return text(os.fspath(file))
