"""A block of trials: its parts, and the space in which the kernels work on it."""

from typing import get_args

from icone.worlds.planar.kernels.records import Actuator, Closure, Family, Link, Pair, Probe, Shape
from icone.worlds.planar.vectors.memory import Number, Shared, Spatial, Symmetric, Vector
from icone.worlds.planar.vectors.tracing import formula


class Node:
    """What the solver keeps of a link."""

    parent: int
    last: int
    """The links after it, up to this one, are those that it carries."""
    axis: Spatial
    inertia: Symmetric
    motion: Spatial
    """The part of its acceleration that the joints' accelerations cause."""
    composite: Symmetric
    wrench: Spatial
    downhill: Number
    inverse: Spatial
    step: Number
    step_motion: Spatial


class Contact:
    row: int
    point: Vector
    normal: Vector
    friction: Number
    push: Number
    damping: Number
    edge_weight: Number
    normal_weight: Number
    body: Number
    other_body: Number


class Row:
    """A soft constraint. It exerts `-weight * residual * wrench` while `residual < cap`."""

    cap: Number
    wrench: Spatial
    weight: Number
    residual: Number
    rate: Number


class Group:
    """The rows that act between two links."""

    link: int
    other: int
    first: int
    stop: int
    stiffness: Symmetric


class Waypoint:
    joint: int
    axis: Spatial


class Cell:
    value: Number


class Flags:
    """1 or 0 for each trial."""

    live: Number
    broken: Number


class Scene:
    runge_kutta: int
    damped: int
    home: int
    """The link that the origin follows."""
    columns_address: int
    column_length: int
    rows_address: int
    """Of each lane's row in the columns. That of an idle lane is a spare one."""
    in_order: int
    """Whether the lanes still hold consecutive rows, from `first_row` on."""
    first_row: int
    timestep: Shared
    implicit_actuators: Shared
    margin: Shared
    """The widest of any pair."""
    tolerance: Number
    live: Number

    flags: list[Flags]
    links: list[Link]
    actuators: list[Actuator]
    closures: list[Closure]
    shapes: list[Shape]
    sensors: list[Probe]
    poses: list[Probe]

    # All blocks share these.
    families: list[Family]
    pairs: list[Pair]
    placed: list[Shape]
    nodes: list[Node]
    contacts: list[Contact]
    rows: list[Row]
    groups: list[Group]
    path: list[Waypoint]
    matrix: list[Cell]
    contact_count: int
    row_count: int
    group_count: int


TABLES: dict[str, type] = {
    name: get_args(kind)[0]
    for name, kind in Scene.__annotations__.items()
    if getattr(kind, "__origin__", None) is list
}


@formula
def is_live(scene: Scene) -> Number:
    return scene.live > 0
