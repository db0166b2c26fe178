"""The accelerations, by Newton's method on MuJoCo's convex cost.

The cost is quadratic while the same rows stay active, so a step that switches none is the last.
A lane that has finished takes steps of length 0 while it waits for the others.
"""

from icone.worlds.planar.kernels.matrix import assemble, couple, solve
from icone.worlds.planar.kernels.scene import Row, Scene, is_live
from icone.worlds.planar.vectors.algebra import (
    Truth,
    anywhere,
    apply,
    clip,
    dot,
    join,
    outer,
    where,
)
from icone.worlds.planar.vectors.memory import Number, Spatial, Symmetric
from icone.worlds.planar.vectors.tracing import formula, routine

_MOST_STEPS = 20
_MOST_CUTS = 3


@routine
def accelerate(scene: Scene) -> None:
    links, nodes = scene.links, scene.nodes
    # Starting from the last accelerations would save no steps: contacts change too much.
    for index in range(1, len(links)):
        links[index].acceleration, nodes[index].motion = join(0.0), join(0.0, 0.0, 0.0)
    searching = is_live(scene)
    for _ in range(_MOST_STEPS):
        _linearise(scene)
        solve(scene)
        _project(scene)
        length, unfinished = _step_length(scene, searching)
        _advance(scene, where(searching, length, 0.0))
        searching &= unfinished
        if not anywhere(searching):
            break


@routine
def _linearise(scene: Scene) -> None:
    links, nodes, groups, rows = scene.links, scene.nodes, scene.groups, scene.rows
    for index in range(len(nodes)):
        node = nodes[index]
        node.composite = node.inertia
        node.wrench = links[index].load + apply(node.inertia, node.motion)
    for index in range(scene.group_count):
        group = groups[index]
        wrench, stiffness = join(0.0, 0.0, 0.0), join(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
        for row in range(group.first, group.stop):
            wrench, stiffness = _gather(rows[row], wrench, stiffness)
        nodes[group.link].wrench += wrench
        if group.other:
            nodes[group.other].wrench -= wrench
            group.stiffness = stiffness
        else:
            # Leaning on the world acts like extra inertia, and costs nothing more.
            nodes[group.link].composite += stiffness
    for index in range(len(nodes) - 1, 0, -1):
        link, node = links[index], nodes[index]
        nodes[node.parent].wrench += node.wrench
        node.downhill = link.force - link.armature * link.acceleration - dot(node.axis, node.wrench)
    assemble(scene)
    for index in range(scene.group_count):
        if groups[index].other:
            couple(scene, groups[index])


@formula
def _gather(row: Row, wrench: Spatial, stiffness: Symmetric) -> tuple[Spatial, Symmetric]:
    weighted = where(row.residual < row.cap, row.weight, 0) * row.wrench
    return wrench + weighted * row.residual, stiffness + outer(weighted, row.wrench)


@routine
def _project(scene: Scene) -> None:
    """How the step changes each link's acceleration and each row's residual."""
    nodes, groups, rows = scene.nodes, scene.groups, scene.rows
    for index in range(1, len(nodes)):
        node = nodes[index]
        node.step_motion = nodes[node.parent].step_motion + node.axis * node.step
    for index in range(scene.group_count):
        group = groups[index]
        motion = nodes[group.link].step_motion - nodes[group.other].step_motion
        for row in range(group.first, group.stop):
            rows[row].rate = dot(rows[row].wrench, motion)


@routine
def _step_length(scene: Scene, searching: Truth) -> tuple[Number, Truth]:
    """Shorten a step that runs into rows. Also says where the full step would not be the last."""
    nodes, rows = scene.nodes, scene.rows
    curvature, length = join(0.0), join(1.0)
    for index in range(1, len(nodes)):
        curvature += nodes[index].downhill * nodes[index].step
    unfinished = cutting = searching
    for cut in range(_MOST_CUTS):
        sums = join((length - 1.0) * curvature, curvature, 0.0)
        for row in range(scene.row_count):
            sums = _switch(rows[row], length, sums)
        slope, bend, missed = sums.x, sums.z, sums.turn
        if cut == 0:
            unfinished = missed > scene.tolerance
        cutting &= unfinished & (slope > 0.5 * curvature * length)
        if not anywhere(cutting):
            break
        length = where(cutting, clip(length - slope / bend, 0.01 * length, length), length)
    return length, unfinished


@formula
def _switch(row: Row, length: Number, sums: Spatial) -> Spatial:
    """Add what the row, if it switches, does to the cost's slope, its bend and its value."""
    residual = row.residual + length * row.rate
    before, after = row.residual < row.cap, residual < row.cap
    weight = where(before ^ after, row.weight, 0)
    signed = where(after, weight, -weight) * row.rate
    return sums + join(signed * residual, signed * row.rate, weight * residual * residual)


@routine
def _advance(scene: Scene, length: Number) -> None:
    links, nodes, rows = scene.links, scene.nodes, scene.rows
    for index in range(1, len(nodes)):
        links[index].acceleration += length * nodes[index].step
        nodes[index].motion += length * nodes[index].step_motion
    for row in range(scene.row_count):
        rows[row].residual += length * rows[row].rate
