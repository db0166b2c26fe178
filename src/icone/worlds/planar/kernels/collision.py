"""Finding contacts.

Trials touch different things. So that a block pays for its busiest trial and not for their sum,
each lane packs its own nearby obstacles, and its own contacts, into the first free slots.
"""

from typing import Any

from icone.worlds.planar.kernels.constraints import ROWS_PER_CONTACT, add_group, press, soften
from icone.worlds.planar.kernels.outlines import (
    Touch,
    between_boxes,
    between_rounded,
    bounds_meet,
    may_touch,
    on_plane,
)
from icone.worlds.planar.kernels.records import Link, Pair, Shape, place_of
from icone.worlds.planar.kernels.scene import Contact, Scene, is_live
from icone.worlds.planar.vectors.algebra import (
    Truth,
    anywhere,
    equals,
    greatest,
    join,
    least,
    rotate,
    where,
)
from icone.worlds.planar.vectors.lanes import Operand
from icone.worlds.planar.vectors.memory import Number, Vector
from icone.worlds.planar.vectors.tracing import formula, routine

_FAR = 1e9


@routine
def place_shapes(scene: Scene) -> None:
    """Fill `placed` with the moving shapes, which come first, and the static ones near them."""
    links, shapes, placed, live = scene.links, scene.shapes, scene.placed, is_live(scene)
    low, high = join(_FAR, _FAR), join(-_FAR, -_FAR)
    for index in range(len(scene.families)):
        family = scene.families[index]
        first, link = family.first, links[shapes[family.first].link]
        if shapes[first].link:
            _place(shapes[first], link, placed[first])
            low = least(low, placed[first].centre - placed[first].extent)
            high = greatest(high, placed[first].centre + placed[first].extent)
            continue
        filled, family.near = join(0.0), 0
        for member in range(first, first + family.count):
            near = live & _within(shapes[member], link.anchor, low, high, scene.margin)
            if anywhere(near):
                for slot in range(family.near + 1):
                    chosen = near & equals(filled, slot)
                    if anywhere(chosen):
                        if slot == family.near:
                            _vacate_shape(placed[first + slot])
                            family.near += 1
                        _adopt(placed[first + slot], chosen, shapes[member], link.anchor)
                filled += where(near, 1.0, 0.0)


@routine
def collide(scene: Scene) -> None:
    """Add a group of rows for any two links that touch. Their pairs lie next to each other."""
    pairs, shapes, placed, live = scene.pairs, scene.shapes, scene.placed, is_live(scene)
    scene.contact_count = 0
    filled, used = join(0.0), 0
    for index in range(len(pairs)):
        pair = pairs[index]
        shape, family = placed[pair.shape], scene.families[pair.family]
        for member in range(family.first, family.first + family.near):
            other, possible = placed[member], live
            if family.bounded:
                possible &= bounds_meet(pair, shape, other)
                if not anywhere(possible):
                    continue
                possible &= may_touch(pair, shape, other)
                if not anywhere(possible):
                    continue
            if not family.bounded:
                touches = on_plane(shape, other)
            elif pair.rounded:
                touches = between_rounded(shape, other)
            else:
                touches = between_boxes(shape, other)
            for touch in touches:
                found = possible & (touch[2] < pair.softness.margin)
                if anywhere(found):
                    for slot in range(used + 1):
                        chosen = found & equals(filled, slot)
                        if anywhere(chosen):
                            contact = scene.contacts[scene.contact_count + slot]
                            if slot == used:
                                _vacate_contact(contact)
                                used += 1
                            _record(contact, chosen, pair, shape, other, touch)
                    filled += where(found, 1.0, 0.0)
        if pair.last and used:
            _add_contacts(scene, shapes[pair.shape].link, shapes[family.first].link, used)
            filled, used = join(0.0), 0


@routine
def _add_contacts(scene: Scene, link: int, other: int, count: int) -> None:
    twist, rows = scene.links[link].twist - scene.links[other].twist, scene.rows
    for slot in range(count):
        contact = scene.contacts[scene.contact_count + slot]
        contact.row = row = scene.row_count + ROWS_PER_CONTACT * slot
        press(contact, twist, rows[row], rows[row + 1], rows[row + 2])
    scene.contact_count += count
    add_group(scene, link, other, ROWS_PER_CONTACT * count)


@formula
def _place(shape: Shape, link: Link, placed: Shape) -> None:
    placed.centre = place_of(link, shape.centre)
    placed.heading = heading = rotate(link.heading, shape.heading)
    placed.half, placed.radius = shape.half, shape.radius
    placed.friction, placed.mobility = shape.friction, shape.mobility
    slant = abs(heading)
    placed.extent = shape.radius + slant * shape.half.x + join(slant.z, slant.x) * shape.half.z


@formula
def _within(shape: Shape, shift: Vector, low: Vector, high: Vector, margin: Number) -> Truth:
    centre, extent = shape.centre + shift, shape.extent + margin
    inside = (centre + extent > low) & (centre - extent < high)
    return inside.x & inside.z


@formula
def _vacate_shape(slot: Shape) -> None:
    _clear(slot, Shape)
    slot.extent -= _FAR


@formula
def _adopt(slot: Shape, chosen: Truth, shape: Shape, shift: Vector) -> None:
    names = ("heading", "half", "radius", "extent", "friction", "mobility")
    _blend(slot, chosen, centre=shape.centre + shift, **{n: getattr(shape, n) for n in names})


@formula
def _vacate_contact(slot: Contact) -> None:
    _clear(slot, Contact)


@formula
def _record(slot: Contact, chosen: Truth, pair: Pair, a: Shape, b: Shape, touch: Touch) -> None:
    point, normal, distance = touch
    depth = pair.softness.margin - distance
    weight, stiffness = soften(pair.softness, depth, a.mobility + b.mobility)
    friction = greatest(pair.friction_share * a.friction, pair.other_friction_share * b.friction)
    square = greatest(friction * friction, 1e-4)
    edge = weight / (square + square * square)
    _blend(
        slot,
        chosen,
        point=point,
        normal=normal,
        friction=friction,
        push=stiffness * depth,
        damping=pair.softness.damping,
        edge_weight=pair.edge_scale * edge,
        normal_weight=pair.normal_scale * edge + pair.frictionless_scale * weight,
        body=pair.body,
        other_body=pair.other_body,
    )


def _clear(slot: Any, record: type) -> None:
    for name, kind in record.__annotations__.items():
        if kind is not int:
            setattr(slot, name, 0)


def _blend(slot: Any, chosen: Truth, **fields: Operand) -> None:
    for name, value in fields.items():
        setattr(slot, name, where(chosen, value, getattr(slot, name)))
