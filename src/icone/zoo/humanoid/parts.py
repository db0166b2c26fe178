"""The A-Series' measurements, in millimetres, grams and degrees.

They are in NERD's axes (x to the left, y up, z forwards), for the pose with straight legs and
arms stretched out sideways. The right side is the mirror image of the left.
"""

from typing import NamedTuple

Triple = tuple[float, float, float]
PELVIS, FEET = "Pelvis", ("Left/Foot", "Right/Foot")


class Part(NamedTuple):
    name: str
    parent: str
    size: Triple
    centre: Triple
    mass: float
    """With its attachments, all of it spread evenly over this box."""
    material: str


class Attachment(NamedTuple):
    host: str
    size: Triple
    offset: Triple
    material: str


class Joint(NamedTuple):
    """Its name says little about its motion: `HipPitch` moves the leg sideways."""

    name: str
    child: str
    anchor: Triple
    axis: str
    low: float
    high: float


class Board(NamedTuple):
    """A controller board, with an accelerometer of two axes."""

    name: str
    host: str
    size: Triple
    offset: Triple
    axes: tuple[str, str]
    joints: tuple[str, ...]


_PARTS = (
    Part(PELVIS, "", (97, 48, 77.3), (0, 256.15, -28.15), 291.429, "none"),
    Part("PDA", PELVIS, (78, 104, 20.3), (0, 287.9, -77.45), 210.99, "abs"),
    Part("UpperBody", PELVIS, (104.7, 63, 65.6), (0, 316.3, -6.9), 300.56, "gray"),
    Part("Neck", "UpperBody", (32, 37, 50), (0, 366.8, -14.7), 61.191, "white"),
    Part("HeadBase", "Neck", (38, 34.8, 50), (0, 403.7, 12.3), 64.275, "white"),
    Part("Head", "HeadBase", (60, 42.2, 74), (0, 403.7, 51.3), 30, "abs"),
    Part("Left/Shoulder", "UpperBody", (7, 24.8, 48), (56.85, 330.4, -10.9), 18.806, "white"),
    Part("Left/UpperArm", "Left/Shoulder", (60.9, 32, 38), (95.4, 330.4, 3.9), 80.976, "white"),
    Part("Left/LowerArm", "Left/UpperArm", (56.5, 32, 38), (161.6, 330.4, 3.9), 92.318, "white"),
    Part("Left/HipPart", PELVIS, (27.6, 6, 78), (32.5, 226.4, -24.5), 17.064, "white"),
    Part("Left/UpperFemur", "Left/HipPart", (38, 50, 70), (32.5, 187, -24.5), 143.256, "white"),
    Part("Left/Femur", "Left/UpperFemur", (47, 21, 43), (32.25, 145, -10.5), 59.963, "abs"),
    Part("Left/Tibia", "Left/Femur", (42.5, 49, 50), (32.5, 109, -5.5), 76.443, "white"),
    Part("Left/AnkleBox", "Left/Tibia", (38, 50, 70), (32.5, 51.5, -24.5), 133.912, "white"),
    Part("Left/Foot", "Left/AnkleBox", (70, 15.4, 100.5), (43.5, 9.7, 0), 90.219, "abs"),
)
_ATTACHMENTS = (
    Attachment("Left/Femur", (10, 94, 49), (29.25, -9.5, -6.81), "abs"),  # battery case
    Attachment("Left/LowerArm", (57, 32.1, 10), (57.25, 0, -14), "gray"),  # hand
    Attachment(PELVIS, (38, 38, 50), (0, -1.25, 22), "white"),  # waist servo
    Attachment(PELVIS, (29.5, 38, 53.3), (32.5, -1.25, -12), "white"),  # hip servos
    Attachment(PELVIS, (29.5, 38, 53.3), (-32.5, -1.25, -12), "white"),
    Attachment(PELVIS, (100, 5, 52), (0, -23.75, -3.35), "gray"),  # hip plate
    Attachment(PELVIS, (97, 7.5, 53.3), (0, 22, -12), "abs"),  # battery case
)
_LIMB_JOINTS = (
    Joint("Left/ShoulderYaw", "Left/Shoulder", (56.85, 329.4, -10.9), "+x", -150, 150),
    Joint("Left/ShoulderPitch", "Left/UpperArm", (76.45, 329.4, 3.9), "-y", -94.5, 106.5),
    Joint("Left/Elbow", "Left/LowerArm", (144.85, 329.4, 3.9), "-y", -87, 106.5),
    Joint("Left/HipRoll", "Left/HipPart", (32.5, 231.9, -24.5), "-y", -150, 45),
    Joint("Left/HipPitch", "Left/UpperFemur", (32.5, 199.5, -24.5), "+z", -40, 75),
    Joint("Left/HipYaw", "Left/Femur", (32.5, 199.5, -5.5), "+x", -150, 15),
    Joint("Left/Knee", "Left/Tibia", (32.5, 116.5, -19), "-x", -150, 0),
    Joint("Left/AnkleYaw", "Left/AnkleBox", (32.5, 37, -5.5), "-x", -29.5, 81),
    Joint("Left/AnklePitch", "Left/Foot", (32.5, 37, -11), "-z", -55, 66.5),
)

SOLE = 8.95
"""How far the latex pads reach below the centre of a foot."""
PAD_CORNERS = ((-31, 46.25), (31, 34.85), (18.75, -46.25), (-18.75, -46.25))
"""The x and z of the four outermost corners of the left foot's three pads, from its centre."""


def _right(name: str) -> str:
    return name.replace("Left/", "Right/")


def _across(point: Triple) -> Triple:
    return -point[0], point[1], point[2]


def _right_joint(left: Joint) -> Joint:
    """In mirror-image poses, the two sides have opposite angles."""
    axis = {"+x": "-x", "-x": "+x"}.get(left.axis, left.axis)
    name, child = _right(left.name), _right(left.child)
    return Joint(name, child, _across(left.anchor), axis, -left.high, -left.low)


PARTS = _PARTS + tuple(
    part._replace(name=_right(part.name), parent=_right(part.parent), centre=_across(part.centre))
    for part in _PARTS
    if part.name.startswith("Left/")
)
ATTACHMENTS = _ATTACHMENTS + tuple(
    each._replace(host=_right(each.host), offset=_across(each.offset))
    for each in _ATTACHMENTS
    if each.host.startswith("Left/")
)
JOINTS = (
    Joint("Waist", "UpperBody", (0, 253.9, 7.35), "+x", 0, 150),
    *(joint for left in _LIMB_JOINTS for joint in (_right_joint(left), left)),
    Joint("Head/Pan", "HeadBase", (0, 384.2, -1.2), "+y", -135, 135),
    Joint("Head/Tilt", "Head", (0, 402.7, 25.8), "-x", -95, 150),
)
"""In the order of their neurons."""

_TRUNK = "Waist", "Head/Pan", "Head/Tilt"
_ARM, _HIP, _SHIN = (tuple(joint.name for joint in _LIMB_JOINTS[at : at + 3]) for at in (0, 3, 6))
_ARM_R, _HIP_R, _SHIN_R = (tuple(map(_right, joints)) for joints in (_ARM, _HIP, _SHIN))
BOARDS = (
    Board("ABFR", "Right/Foot", (38.3, 12.5, 26), (7.2, 14.45, 30.05), ("+x", "-z"), _SHIN_R),
    Board("ABHR", "Right/Femur", (12.5, 26, 38.3), (-44.3, 1.5, -6.81), ("+z", "+y"), _HIP_R),
    Board("ABSR", "UpperBody", (26, 12.5, 38.3), (-32.95, 38.25, 2.8), ("+z", "+x"), _TRUNK),
    Board("ABAR", "Right/LowerArm", (26, 38.3, 12.5), (-8.75, 0, -27.75), ("+y", "+x"), _ARM_R),
    Board("ABFL", "Left/Foot", (38.3, 12.5, 26), (-7.2, 14.45, 30.05), ("-x", "+z"), _SHIN),
    Board("ABHL", "Left/Femur", (12.5, 26, 38.3), (44.3, 1.5, -6.81), ("+z", "-y"), _HIP),
    Board("ABML", "UpperBody", (26, 12.5, 38.3), (32.95, 38.25, 2.8), ("+z", "+x"), ()),
    Board("ABAL", "Left/LowerArm", (26, 38.3, 12.5), (8.75, 0, -27.75), ("+y", "+x"), _ARM),
)
"""In the order of their neurons."""


def metres(point: Triple) -> Triple:
    """From these axes to MuJoCo's: x forwards, y to the left, z up."""
    return point[2] / 1000, point[0] / 1000, point[1] / 1000


def direction(axis: str) -> Triple:
    """The unit vector, in MuJoCo's axes, for a name such as `-x`."""
    x, y, z = (float(f"{axis[0]}1000") * (axis[1] == name) for name in "xyz")
    return metres((x, y, z))
