"""The value of each number that the engine reports."""

from icone.worlds.planar.kernels.dynamics import acceleration_at
from icone.worlds.planar.kernels.records import Link, Probe, Quantity, place_of
from icone.worlds.planar.kernels.scene import Contact, Node, Row, Scene
from icone.worlds.planar.vectors.algebra import (
    anywhere,
    clip,
    dot,
    equals,
    greatest,
    heading_of,
    join,
    norm,
    rotate,
    unrotate,
    velocity_at,
    where,
)
from icone.worlds.planar.vectors.memory import Number, Vector
from icone.worlds.planar.vectors.tracing import formula, inlined


@inlined
def measure(scene: Scene, probe: Probe) -> Number:
    quantity, link = probe.quantity, scene.links[probe.link]
    if quantity == Quantity.AXIS:
        return _axis(probe, link)
    if quantity == Quantity.POINT:
        return _axis(probe, link) + dot(probe.direction, link.anchor - scene.links[0].anchor)
    if quantity == Quantity.JOINT:
        value = dot(probe.vector, join(link.position, link.speed))
    elif quantity == Quantity.QUATERNION:
        value = _quaternion(probe, link)
    elif quantity == Quantity.SPIN:
        value = probe.vector.x * link.twist.turn
    elif quantity == Quantity.VELOCITY:
        value = _velocity(probe, link)
    elif quantity == Quantity.ACCELERATION:
        value = _acceleration(probe, link, scene.nodes[probe.link])
    elif quantity == Quantity.ACTUATOR_FORCE:
        value = scene.actuators[probe.element].force
    else:
        value, rows = join(0.0), scene.rows
        for index in range(scene.contact_count):
            contact = scene.contacts[index]
            side = _side(contact, probe.element)
            if anywhere(abs(side) > 0.0):
                row = contact.row
                force = side * (_force(rows[row]) + _force(rows[row + 1]) + _force(rows[row + 2]))
                if quantity == Quantity.TOUCH:
                    value += _touch(probe, link, contact.point, side * contact.normal, force)
                else:
                    value += dot(probe.direction, force)
    return clip(value, -probe.cutoff, probe.cutoff)


@formula
def _axis(probe: Probe, link: Link) -> Number:
    return dot(probe.direction, rotate(link.heading, probe.vector))


@formula
def _quaternion(probe: Probe, link: Link) -> Number:
    return dot(probe.vector, heading_of(0.5 * link.turn * link.position))


def _along(probe: Probe, link: Link, vector: Vector) -> Number:
    return dot(probe.direction, where(probe.local > 0, unrotate(link.heading, vector), vector))


@formula
def _velocity(probe: Probe, link: Link) -> Number:
    return _along(probe, link, velocity_at(link.twist, place_of(link, probe.vector)))


@formula
def _acceleration(probe: Probe, link: Link, node: Node) -> Number:
    point = place_of(link, probe.vector)
    return _along(probe, link, acceleration_at(link.twist, link.bias + node.motion, point))


@formula
def _side(contact: Contact, body: int) -> Number:
    """1 where the contact's normal points into the body, -1 where out of it, and otherwise 0."""
    return where(equals(contact.body, body), 1, where(equals(contact.other_body, body), -1, 0))


@formula
def _force(row: Row) -> Vector:
    return row.wrench.xz * (row.weight * greatest(-row.residual, 0))


@formula
def _touch(probe: Probe, link: Link, point: Vector, inwards: Vector, force: Vector) -> Number:
    """The normal force, if the contact lies in the site or its outward ray passes through it."""
    heading = rotate(link.heading, probe.direction)
    offset = point - place_of(link, probe.vector)
    nearest = offset - inwards * greatest(dot(offset, inwards), 0)
    a, b = (norm(greatest(abs(unrotate(heading, p)) - probe.half, 0)) for p in (offset, nearest))
    return where((a > probe.radius) & (b > probe.radius), 0, dot(force, inwards))
