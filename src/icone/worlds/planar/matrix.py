"""The joint-space matrix: building it from the links' inertias, and solving with it.

Only the lower triangle is kept. The world has no joint, so its column holds the right-hand side.
"""

from icone.worlds.planar.algebra import apply, dot, join
from icone.worlds.planar.records import Group, Scene
from icone.worlds.planar.tracing import routine


@routine
def assemble(scene: Scene) -> None:
    """Sum each node's `composite` over its subtree, and turn those sums into the matrix."""
    links, nodes, matrix, size = scene.links, scene.nodes, scene.matrix, len(scene.nodes)
    for index in range(size - 1, 0, -1):
        node, start = nodes[index], index * size
        nodes[node.parent].composite += node.composite
        wrench, ancestor = apply(node.composite, node.axis), node.parent
        matrix[start].value = node.downhill
        matrix[start + index].value = dot(wrench, node.axis) + links[index].armature
        for column in range(index - 1, 0, -1):
            if column == ancestor:
                matrix[start + column].value = dot(wrench, nodes[column].axis)
                ancestor = nodes[column].parent
            else:
                matrix[start + column].value = join(0.0)


@routine
def couple(scene: Scene, group: Group) -> None:
    """Add a stiffness between two moving links, which only the joints between them feel."""
    nodes, path, matrix, size = scene.nodes, scene.path, scene.matrix, len(scene.nodes)
    link, other, length = group.link, group.other, 0
    while link != other:
        if link > other:
            joint, axis, link = link, nodes[link].axis, nodes[link].parent
        else:
            joint, axis, other = other, -nodes[other].axis, nodes[other].parent
        path[length].joint, path[length].axis = joint, axis
        length += 1
        wrench = apply(group.stiffness, axis)
        for earlier in range(length):
            matrix[path[earlier].joint * size + joint].value += dot(wrench, path[earlier].axis)


@routine
def solve(scene: Scene) -> None:
    """Set each node's `step`, by elimination from the last joint to the first."""
    nodes, matrix, size = scene.nodes, scene.matrix, len(scene.nodes)
    for pivot in range(size - 1, 0, -1):
        start = pivot * size
        inverse = 1.0 / matrix[start + pivot].value
        for row in range(pivot - 1, 0, -1):
            factor = matrix[start + row].value * inverse
            for column in range(row + 1):
                matrix[row * size + column].value -= factor * matrix[start + column].value
            matrix[start + row].value = factor
        matrix[start].value *= inverse
    for row in range(1, size):
        step = matrix[row * size].value
        for column in range(1, row):
            step -= matrix[row * size + column].value * nodes[column].step
        nodes[row].step = step
