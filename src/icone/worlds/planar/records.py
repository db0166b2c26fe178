"""What the kernels know of a block of trials.

Places fixed to a link are given as they lie in the model's default pose, from the link's anchor.
Places that move are given from an origin that follows the robot, to spare float32's few digits.
"""

from enum import IntEnum
from typing import get_args

from icone.worlds.planar.memory import Number, Shared, Spatial, Symmetric, Vector
from icone.worlds.planar.tracing import formula


class Softness:
    """MuJoCo's `solref` and `solimp`."""

    stiffness: Shared
    damping: Shared
    first_impedance: Shared
    last_impedance: Shared
    per_width: Shared
    midpoint: Shared
    curved: Shared
    margin: Shared


class Link:
    """One degree of freedom, and the bodies that it carries. Link 0 is the world."""

    parent: int
    limited: int
    turn: Shared
    """±1 for a hinge, 0 for a slide."""
    softness: Softness
    slide: Vector
    offset: Vector
    rest: Number
    mass: Number
    centre: Vector
    moment: Number
    armature: Number
    damping: Number
    stiffness: Number
    spring_rest: Number
    low: Number
    high: Number
    mobility: Number
    """MuJoCo's `invweight0`, here and below."""

    position: Number
    speed: Number
    acceleration: Number

    angle: Number
    heading: Vector
    anchor: Vector
    twist: Spatial
    bias: Spatial
    """Its acceleration if no joint accelerated, less gravity."""
    load: Spatial
    """The wrench which that takes."""
    force: Number
    drag: Number
    """The damping that the integrator treats implicitly."""
    before: Vector
    """Position and speed at the start of a Runge-Kutta step."""
    change: Vector


class Node:
    """What the solver keeps of a link."""

    parent: int
    axis: Spatial
    inertia: Symmetric
    motion: Spatial
    """The part of its acceleration that the joints' accelerations cause."""
    composite: Symmetric
    wrench: Spatial
    downhill: Number
    step: Number
    step_motion: Spatial


class Actuator:
    link: int
    command_column: int
    limit_column: int
    """Negative if the force has no limits."""
    gear: Number
    gain: Number
    bias: Spatial
    """MuJoCo's three terms: constant, by length and by speed."""
    command_low: Number
    command_high: Number
    command: Number
    low: Number
    high: Number
    force: Number


class Closure:
    """A weld, or with a `torque_scale` of 0 a pin."""

    link: int
    other: int
    softness: Softness
    point: Vector
    other_point: Vector
    angle: Number
    torque_scale: Number
    mobility: Number
    turn_mobility: Number


class Shape:
    """A rectangle with a rim of some radius: a box, capsule or circle. Or a half-plane."""

    link: int
    centre: Vector
    heading: Vector
    """Of its first side. A half-plane lies to the right of that."""
    half: Vector
    radius: Number
    extent: Vector
    """Half of its bounding box."""
    friction: Number
    mobility: Number


class Family:
    """Shapes that collide alike: a single moving one, or static ones of the same kind."""

    first: int
    count: int
    bounded: int
    near: int
    """How many of them are in `Scene.placed`, from `first` on."""


class Pair:
    """A moving shape, and a family that it can touch."""

    shape: int
    family: int
    rounded: int
    last: int
    """Whether no further pair joins the same two links."""
    softness: Softness
    body: Shared
    other_body: Shared
    friction_share: Shared
    other_friction_share: Shared
    edge_scale: Shared
    """How many edges of 3D friction pyramids each slanted row stands for."""
    normal_scale: Shared
    frictionless_scale: Shared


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


class Quantity(IntEnum):
    POINT = 0
    AXIS = 1
    JOINT = 2
    QUATERNION = 3
    SPIN = 4
    VELOCITY = 5
    ACCELERATION = 6
    ACTUATOR_FORCE = 7
    CONTACT_FORCE = 8
    TOUCH = 9


class Probe:
    """One number that the engine reports: a quantity of `vector`, along `direction`."""

    quantity: int
    link: int
    element: int
    """The body or actuator whose force is meant."""
    column: int
    local: Shared
    cutoff: Shared
    vector: Vector
    direction: Vector
    half: Vector
    radius: Number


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
    flags: Vector
    """Whether a trial is live, and whether it broke down."""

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
    return scene.flags.x > 0
