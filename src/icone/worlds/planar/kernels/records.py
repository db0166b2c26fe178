"""A model's parts as the kernels see them, in a block of trials.

Places fixed to a link are given as they lie in the model's default pose, from the link's anchor.
Places that move are given from an origin that follows the robot, to spare float32's few digits.
"""

from enum import IntEnum

from icone.worlds.planar.vectors.algebra import rotate
from icone.worlds.planar.vectors.memory import Number, Shared, Spatial, Vector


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
    speed_column: int
    """Negative for a free joint's pitch, which is spread over three columns."""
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


def place_of(link: Link, fixed: Vector) -> Vector:
    return link.anchor + rotate(link.heading, fixed)
