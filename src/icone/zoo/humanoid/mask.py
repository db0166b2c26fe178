"""The mask of thesis 7.2.2, which 7.3.2 opens for further joints.

A signal runs from the trunk's sensor through `ABML/filter` and `ABML/upper` to a control module in
each limb, and through each joint's controller to its servo. Only the left side is built here.
"""

import math
from collections.abc import Sequence
from typing import Literal

from icone.constraints import Clone
from icone.errors import unknown
from icone.network import Network
from icone.zoo.humanoid.boards import add_boards, mirror_sides
from icone.zoo.humanoid.parts import BOARDS
from icone.zoo.humanoid.peripherals import CONTROL_LEVEL, add_controller, add_filter
from icone.zoo.humanoid.tasks import March
from icone.zoo.library import Library

SIDEWAYS = "HipPitch", "AnklePitch"
FORWARDS = "HipYaw", "Knee", "AnkleYaw"
ARMS = ("ShoulderYaw",)

_CONTROLS = {"ABAL": "ABAL/arm", "ABHL": "ABHL/mid", "ABFL": "ABFL/lower"}
_JOINTS = {j.removeprefix("Left/"): b.name for b in BOARDS if b.name in _CONTROLS for j in b.joints}
# With weights that bring their signals to about the same size.
_SENSED_DRIVES = {
    "acceleration": ("/ABML/AccelAxis2", 1.0),
    "feet": ("/Left/Foot/Force", 0.03),
    "gyroscope": ("/Gyroscope/Roll", 3.0),
}
DRIVES = (*_SENSED_DRIVES, "oscillator")


def humanoid_mask(
    task: March,
    further_joints: Sequence[str] = (),
    drive: str = "acceleration",
    clones: Literal["same", "structure"] = "same",
) -> Network:
    """A network that moves hips and ankles sideways, and these joints. All others hold the pose.

    `clones` says whether the filters, and the controllers, share their weights.
    """
    for name in (name for name in further_joints if name not in _JOINTS):
        raise unknown("joint", name, _JOINTS)
    if drive not in DRIVES:
        raise unknown("drive", drive, DRIVES)
    net, joints = Network.for_task(task), list(dict.fromkeys([*SIDEWAYS, *further_joints]))
    add_boards(net)
    mirror_sides(net)
    _hold_pose(net, task.world.pose)
    _add_upper(net, drive)
    for board in dict.fromkeys(_JOINTS[joint] for joint in joints):
        _add_control(net, board, [joint for joint in joints if _JOINTS[joint] == board])
        if board != "ABHL":
            net.allow("ABHL/mid", _CONTROLS[board])
    add_filter(net, "ABFL/filter", "/ABFL/AccelAxis1", 1.0)
    net.allow("ABFL/filter", "ABFL/lower")
    for pattern in "AB?L/filter", "AB?L/*_controller":
        master, *copies = net.find(pattern, "module")
        for copy in copies:
            net.constrain(copy, Clone(master, weights=clones, tags="essential"))
    return net


def _hold_pose(net: Network, pose: dict[str, float]) -> None:
    net.set("*/DesiredTorque", bias=1.5)
    net.set("*/DesiredAngle", bias=0.0)
    for name, angle in pose.items():
        net.set(f"*/{name}/DesiredAngle", bias=math.atanh(angle / 150))
    net.protect(list(net.neurons), "value", "bias_existence", "incoming", "outgoing")


def _add_upper(net: Network, drive: str) -> None:
    """An oscillator, or two neurons in a row, which can hold a signal but have no rhythm."""
    if drive == "oscillator":
        net.insert(Library()["oscillator"], "ABML/upper")
        net.set(["ABML/upper/cosine", "ABML/upper/sine"], output_depth=2, level=0)
        return
    add_filter(net, "ABML/filter", *_SENSED_DRIVES[drive])
    net.add_module("ABML/upper", types="upper", max_neurons=3)
    names = "ABML/upper/first", "ABML/upper/second"
    first, second = (net.add_neuron(name, input_depth=1, output_depth=2) for name in names)
    net.protect([first, second], "existence", "value")  # A bias would favour one side.
    net.connect("ABML/filter/out", first, 1.0, protect_existence=True)
    net.connect(first, first, 0.5, protect_existence=True)
    net.protect(first, "incoming")
    net.allow("ABML/filter", "ABML/upper")


def _add_control(net: Network, board: str, joints: Sequence[str]) -> None:
    """The module in which a limb's own circuit evolves, and a controller for each joint."""
    control, angles = _CONTROLS[board], [f"/Left/{joint}/JointAngle" for joint in joints]
    net.add_module(control, angles, types=control.partition("/")[2], max_neurons=len(angles) + 2)
    hub = net.add_neuron(f"{control}/hub", input_depth=2, output_depth=2, level=CONTROL_LEVEL)
    net.protect(hub, "existence")
    net.allow("ABML/upper", control)
    for joint in joints:
        controller = f"{board}/{joint}_controller"
        add_controller(net, controller, f"/Left/{joint}/DesiredAngle")
        net.set(f"*/{joint}/JointAngle", no_outgoing=None)
        net.set(f"*/{joint}/DesiredAngle", protect_value=None, change_deviation="1%")
        net.allow("ABML/upper", controller)
        net.allow(control, controller)
