"""The joint-space matrix: building it from the links' inertias, and solving with it.

Only the lower triangle is kept. The world has no joint, so its column holds the right-hand side.
"""

from icone.worlds.planar.kernels.scene import Cell, Group, Scene
from icone.worlds.planar.vectors.algebra import apply, dot, join
from icone.worlds.planar.vectors.lanes import Lanes
from icone.worlds.planar.vectors.memory import Vector
from icone.worlds.planar.vectors.tracing import formula, routine


@routine
def assemble(scene: Scene) -> None:
    """Sum each node's `composite` over its subtree, and turn those sums into the matrix."""
    links, nodes, matrix, size = scene.links, scene.nodes, scene.matrix, len(scene.nodes)
    for index in range(size - 1, 0, -1):
        node, start = nodes[index], index * size
        nodes[node.parent].composite += node.composite
        wrench = apply(node.composite, node.axis)
        matrix[start].value = node.downhill
        matrix[start + index].value = dot(wrench, node.axis) + links[index].armature
        for column in range(1, index):
            carries = nodes[column].last >= index
            matrix[start + column].value = dot(wrench, nodes[column].axis) if carries else join(0.0)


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
    """Set each node's `step`, by elimination from the last joint to the first.

    Rows go two at a time, which halves the loads and stores. If one is left over at the end, the
    world's unused row partners it.
    """
    nodes, matrix, size = scene.nodes, scene.matrix, len(scene.nodes)
    for pivot in range(size - 2, 0, -2):
        upper, lower = pivot * size, (pivot + 1) * size
        diagonal = matrix[upper + pivot], matrix[lower + pivot], matrix[lower + pivot + 1]
        nodes[pivot].inverse = inverse = _invert(diagonal)
        for row in range(pivot - 2, -1, -2):
            first = _times(inverse, _both(matrix[upper + row], matrix[lower + row]))
            second = _times(inverse, _both(matrix[upper + row + 1], matrix[lower + row + 1]))
            for column in range(row + 2):
                pivots = _both(matrix[upper + column], matrix[lower + column])
                _reduce(matrix[row * size + column], first, pivots)
                _reduce(matrix[(row + 1) * size + column], second, pivots)

    single = 1 - size % 2
    if single:
        nodes[1].step = matrix[size].value / matrix[size + 1].value
    for pivot in range(1 + single, size, 2):
        upper, lower = pivot * size, (pivot + 1) * size
        rest = _both(matrix[upper], matrix[lower])
        for column in range(1, pivot):
            rest -= _both(matrix[upper + column], matrix[lower + column]) * nodes[column].step
        steps = _times(nodes[pivot].inverse, rest)
        nodes[pivot].step, nodes[pivot + 1].step = steps.x, steps.z


@formula
def _both(upper: Cell, lower: Cell) -> Vector:
    return join(upper.value, lower.value)


@formula
def _invert(diagonal: tuple[Cell, Cell, Cell]) -> Lanes:
    """The lower triangle of the inverse of a symmetric 2 × 2 block, from that of the block."""
    a, b, c = (cell.value for cell in diagonal)
    return join(c, -b, a) * (1 / (a * c - b * b))


@formula
def _times(triangle: Lanes, vector: Vector) -> Vector:
    a, b, c = triangle.split()
    return join(a, b) * vector.x + join(b, c) * vector.z


@formula
def _reduce(cell: Cell, factors: Vector, pivots: Vector) -> None:
    cell.value = cell.value - factors.x * pivots.x - factors.z * pivots.z
