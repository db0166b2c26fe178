"""The A-Series as MJCF."""

from collections.abc import Iterable, Iterator

import numpy as np

from icone.zoo.humanoid import parts
from icone.zoo.humanoid.arena import Arena, Meets
from icone.zoo.humanoid.parts import Part, Triple, metres

SERVO_GAIN = 2.0
"""N·m per rad/s: a servo reaches its greatest torque at a seventh of its greatest speed."""
_PAD_RADIUS = 2.0

_MODEL = """
<mujoco model="A-Series">
  <option timestep="0.01" integrator="implicitfast" tolerance="1e-5">
    <flag island="disable"/>
  </option>
  <default>
    <geom type="box" mass="0" contype="0" conaffinity="0"/>
    <joint damping="{damping!r}" armature=".01"/>
    <velocity kv="{gain}" forcerange="-1 1"/>
    <default class="none"><geom rgba=".3 .33 .4 1"/></default>
    <default class="abs"><geom friction=".20874" rgba=".9 .55 .2 1"/></default>
    <default class="gray"><geom friction=".24739" rgba=".35 .4 .5 1"/></default>
    <default class="white"><geom friction=".14024" rgba=".72 .76 .82 1"/></default>
    <default class="board"><geom friction=".20874" rgba=".2 .55 .35 1"/></default>
    <default class="latex">
      <geom type="sphere" friction=".83462" contype="{floor}" rgba=".15 .15 .2 1"/>
    </default>
  </default>
  <worldbody>{robot}{arena}</worldbody>
  <contact>
    <exclude body1="UpperBody" body2="Left/UpperArm"/>
    <exclude body1="UpperBody" body2="Right/UpperArm"/>
    <exclude body1="Neck" body2="Head"/>
  </contact>
  <actuator>{servos}</actuator>
</mujoco>
"""


def mjcf(arena: Arena, damping: float) -> str:
    return _MODEL.format(
        damping=damping,
        gain=SERVO_GAIN,
        floor=Meets.FLOOR,
        robot=_body(parts.PARTS[0], (0, 0, 0)),
        arena=arena.mjcf(),
        servos="".join(f'<velocity name="{j.name}" joint="{j.name}"/>' for j in parts.JOINTS),
    )


def _body(part: Part, origin: Triple) -> str:
    inside = ["<freejoint/>"] if not part.parent else []
    inside += [
        f'<joint name="{joint.name}" pos="{_from(part.centre, joint.anchor)}" '
        f'axis="{_text(parts.direction(joint.axis))}" range="{joint.low} {joint.high}"/>'
        for joint in parts.JOINTS
        if joint.child == part.name
    ]
    inside += _geoms(part)
    inside += [_body(c, part.centre) for c in parts.PARTS if c.parent == part.name]
    return f'<body name="{part.name}" pos="{_from(origin, part.centre)}">{"".join(inside)}</body>\n'


def _geoms(part: Part) -> Iterator[str]:
    meets = Meets.PARTS | (Meets.FLOOR if part.name in parts.FEET else Meets.BOUNDS)
    for each in (each for each in parts.ATTACHMENTS if each.host == part.name):
        yield _box(each.size, each.offset, each.material, meets)
    for board in (board for board in parts.BOARDS if board.host == part.name):
        yield _box(board.size, board.offset, "board", meets)
    solid = part.material != "none"
    yield _box(part.size, (0, 0, 0), part.material, meets if solid else Meets(0), part.mass)
    if part.name in parts.FEET:
        yield from _sole(part)


def _sole(foot: Part) -> Iterator[str]:
    """Four points bear the robot as the three pads do, with a third of their contacts."""
    side = 1 if foot.centre[0] > 0 else -1
    for x, z in parts.PAD_CORNERS:
        place = _text(metres((side * x, _PAD_RADIUS - parts.SOLE, z)))
        yield f'<geom class="latex" size="{_PAD_RADIUS / 1000}" pos="{place}"/>'
    # The foot down to the underside of its pads, for what it meets from the side.
    width, height, length = foot.size
    pads = parts.SOLE - height / 2
    size, offset = (width, height + pads, length), (0, -pads / 2, 0)
    yield _box(size, offset, foot.material, Meets.OBSTACLES)


def _box(size: Triple, at: Triple, material: str, meets: Meets, grams: float = 0) -> str:
    return (
        f'<geom class="{material}" size="{_text(np.divide(metres(size), 2))}" '
        f'pos="{_text(metres(at))}" mass="{grams / 1000:.9g}" '
        f'contype="{meets}" conaffinity="{meets & Meets.PARTS}"/>'
    )


def _from(origin: Triple, point: Triple) -> str:
    return _text(np.subtract(metres(point), metres(origin)))


def _text(numbers: Iterable[float]) -> str:
    return " ".join(f"{number:.9g}" for number in numbers)
