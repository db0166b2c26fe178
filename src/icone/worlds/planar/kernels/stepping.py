"""The kernel that advances blocks of trials, with MuJoCo's integrators."""

import numpy as np
from numpy.typing import NDArray

from icone.jit import kernel
from icone.worlds.arrays import Integers, Mask
from icone.worlds.planar.kernels.collision import collide, place_shapes
from icone.worlds.planar.kernels.columns import read, write
from icone.worlds.planar.kernels.constraints import constrain_joints
from icone.worlds.planar.kernels.dynamics import move_links
from icone.worlds.planar.kernels.matrix import assemble, solve
from icone.worlds.planar.kernels.probing import measure
from icone.worlds.planar.kernels.records import Probe
from icone.worlds.planar.kernels.scene import Scene
from icone.worlds.planar.kernels.solver import accelerate
from icone.worlds.planar.vectors.algebra import anywhere, dot, join, where
from icone.worlds.planar.vectors.lanes import WIDTH
from icone.worlds.planar.vectors.tracing import opener, routine

_scene_at = opener(Scene)
_LARGEST_SQUARE = 1e20
_STAGE_WEIGHTS = (1 / 6, 1 / 3, 1 / 3, 1 / 6)
_STAGE_LENGTHS = (0.5, 0.5, 1.0)


@kernel(_nrt=False)
def advance(
    scenes: int,
    rows: Integers,
    flags: NDArray[np.float32],
    active: Mask,
    broken: Mask,
    substeps: int,
) -> tuple[int, int]:
    """Take some physics steps, or with none just look. Counts the live and the broken trials.

    `scenes` is their address, and `rows` and `flags` are views of theirs.
    """
    living = failures = 0
    for block in range(len(rows)):
        scene, before = _scene_at(scenes, block), living
        for lane in range(WIDTH):
            row = rows[block, lane]
            live = row < len(active) and active[row]
            flags[block, 0, lane] = live
            living += live
            if not live:
                rows[block, lane] = scene.column_length - 1
        if living > before and _control_step(scene, substeps):
            for lane in range(WIDTH):
                if flags[block, 1, lane]:
                    broken[rows[block, lane]] = True
                    failures += 1
    return living, failures


@routine
def _control_step(scene: Scene, substeps: int) -> bool:
    """Says whether any trial broke down."""
    scene.live = scene.flags[0].live
    # A task may have pushed the robot since the last step.
    for index in range(1, len(scene.links)):
        link = scene.links[index]
        if link.speed_column >= 0:
            link.speed = read(scene, link.speed_column)
    for index in range(len(scene.actuators)):
        actuator = scene.actuators[index]
        actuator.command = read(scene, actuator.command_column)
        if actuator.limit_column >= 0:
            actuator.low = read(scene, actuator.limit_column)
            actuator.high = read(scene, actuator.limit_column + 1)

    stages = len(_STAGE_WEIGHTS) if scene.runge_kutta else 1
    for substep in range(max(substeps, 1)):
        for stage in range(stages if substeps else 1):
            move_links(scene)
            constrain_joints(scene)
            place_shapes(scene)
            collide(scene)
            accelerate(scene)
            if stage == 0 and substep >= substeps - 1:
                _report(scene, scene.sensors)
            if substeps and scene.runge_kutta:
                _runge_kutta(scene, stage)
            elif substeps:
                _euler(scene)
    _report(scene, scene.poses)

    size = join(0.0)
    for index in range(1, len(scene.links)):
        link = scene.links[index]
        state = join(link.position, link.speed, link.acceleration)
        size += dot(state, state)
    scene.flags[0].broken = broken = where(size < _LARGEST_SQUARE, 0.0, scene.live)
    return anywhere(broken > 0.0)


@routine
def _report(scene: Scene, probes: list[Probe]) -> None:
    for index in range(len(probes)):
        write(scene, probes[index].column, measure(scene, probes[index]))


@routine
def _euler(scene: Scene) -> None:
    """Semi-implicit, and implicit in the damping: (M + h·drag) a' = M a."""
    links, nodes, timestep = scene.links, scene.nodes, scene.timestep
    if scene.damped:
        for index in range(1, len(links)):
            nodes[index].composite = nodes[index].inertia
            nodes[index].downhill = timestep * links[index].drag * links[index].acceleration
        assemble(scene)
        for index in range(1, len(links)):
            scene.matrix[index * len(links) + index].value += timestep * links[index].drag
        solve(scene)
    for index in range(1, len(links)):
        link = links[index]
        braking = nodes[index].step if scene.damped else join(0.0)
        link.speed += timestep * (link.acceleration - braking)
        link.position += timestep * link.speed


@routine
def _runge_kutta(scene: Scene, stage: int) -> None:
    for index in range(1, len(scene.links)):
        link = scene.links[index]
        if stage == 0:
            link.before, link.change = join(link.position, link.speed), join(0.0, 0.0)
        change = scene.timestep * join(link.speed, link.acceleration)
        link.change += change * _STAGE_WEIGHTS[stage]
        if stage < len(_STAGE_LENGTHS):
            state = link.before + change * _STAGE_LENGTHS[stage]
        else:
            state = link.before + link.change
        link.position, link.speed = state.x, state.z
