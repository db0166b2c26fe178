"""Closures, joint limits and contacts as rows, with MuJoCo's law for soft constraints."""

from icone.worlds.planar.kernels.dynamics import acceleration_at
from icone.worlds.planar.kernels.records import Closure, Link, Softness, place_of
from icone.worlds.planar.kernels.scene import Contact, Node, Row, Scene, is_live
from icone.worlds.planar.vectors.algebra import (
    Truth,
    across,
    anywhere,
    dot,
    greatest,
    heading_of,
    join,
    least,
    norm,
    velocity_at,
    where,
    wrench_of,
)
from icone.worlds.planar.vectors.memory import Number, Spatial
from icone.worlds.planar.vectors.tracing import formula, routine

ROWS_PER_CLOSURE = ROWS_PER_CONTACT = 3
_NO_CAP = 1e30


@routine
def constrain_joints(scene: Scene) -> None:
    links, rows = scene.links, scene.rows
    scene.row_count = scene.group_count = 0
    for index in range(len(scene.closures)):
        closure, first = scene.closures[index], scene.row_count
        link, other = links[closure.link], links[closure.other]
        _close(closure, link, other, rows[first], rows[first + 1], rows[first + 2])
        add_group(scene, closure.link, closure.other, ROWS_PER_CLOSURE)
    for index in range(1, len(links)):
        link = links[index]
        if link.limited and anywhere(_at_limit(scene, link)):
            _limit(link, scene.nodes[index], rows[scene.row_count])
            add_group(scene, index, link.parent, 1)


@routine
def add_group(scene: Scene, link: int, other: int, count: int) -> None:
    """Take up the next rows."""
    group = scene.groups[scene.group_count]
    group.link, group.other, group.first = link, other, scene.row_count
    group.stop = scene.row_count = scene.row_count + count
    scene.group_count += 1


def soften(softness: Softness, violation: Number, mobility: Number) -> tuple[Number, Number]:
    """A row's weight, and the acceleration that it asks for per unit of violation."""
    x, middle = least(abs(violation) * softness.per_width, 1), softness.midpoint
    early = x < middle
    edge = where(early, x, 1 - x)
    bend = edge * edge / where(early, middle, 1 - middle)
    rise = where(softness.curved > 0, where(early, bend, 1 - bend), x)
    first = softness.first_impedance
    impedance = first + rise * (softness.last_impedance - first)
    return impedance / greatest((1 - impedance) * mobility, 1e-15), softness.stiffness * impedance


@formula
def press(contact: Contact, twist: Spatial, forth: Row, back: Row, straight: Row) -> None:
    """The friction pyramid: two edges in the plane, and the sideways ones, which only push."""
    normal = wrench_of(contact.normal, contact.point)
    tangent = wrench_of(across(contact.normal) * contact.friction, contact.point)
    for row, wrench, weight in (
        (forth, normal + tangent, contact.edge_weight),
        (back, normal - tangent, contact.edge_weight),
        (straight, normal, contact.normal_weight),
    ):
        _fill(row, wrench, weight, contact.damping * dot(wrench, twist) - contact.push)


def _fill(row: Row, wrench: Spatial, weight: Number, residual: Number, cap: float = 0) -> None:
    row.wrench, row.weight, row.residual, row.cap = wrench, weight, residual, 0 * weight + cap


@formula
def _close(closure: Closure, link: Link, other: Link, *rows: Row) -> None:
    softness = closure.softness
    point, other_point = place_of(link, closure.point), place_of(other, closure.other_point)
    half = closure.torque_scale * heading_of(0.5 * (link.angle - other.angle - closure.angle))
    error = join(point - other_point, half.z)
    weight, stiffness = soften(softness, norm(error), closure.mobility)

    drift = velocity_at(link.twist, point) - velocity_at(other.twist, other_point)
    swing = acceleration_at(link.twist, link.bias, point)
    swing -= acceleration_at(other.twist, other.bias, other_point)
    lever = 0.5 * half.x
    drift = join(drift, lever * (link.twist.turn - other.twist.turn))
    residual = join(swing, 0) + softness.damping * drift + stiffness * error

    middle, zero = 0.5 * (point + other_point), 0 * weight
    _fill(rows[0], wrench_of(join(1, zero), middle), weight, residual.x, _NO_CAP)
    _fill(rows[1], wrench_of(join(zero, 1), middle), weight, residual.z, _NO_CAP)
    weight *= closure.mobility / closure.turn_mobility
    _fill(rows[2], join(0, 0, lever), weight, residual.turn, _NO_CAP)


def _overshoot(link: Link) -> Number:
    return greatest(link.low - link.position, link.position - link.high) + link.softness.margin


@formula
def _at_limit(scene: Scene, link: Link) -> Truth:
    return (_overshoot(link) > 0) & is_live(scene)


@formula
def _limit(link: Link, node: Node, row: Row) -> None:
    depth = _overshoot(link)
    inwards = where(link.position - link.low < link.high - link.position, 1, -1)
    weight, stiffness = soften(link.softness, depth, link.mobility)
    wrench = inwards * where(abs(link.turn) > 0, join(0, 0, link.turn), node.axis)
    residual = link.softness.damping * inwards * link.speed - stiffness * depth
    _fill(row, wrench, where(depth > 0, weight, 0), residual)
